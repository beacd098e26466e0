#include "plugin/plan/steps.h"

#include "plugin/plan/code_hash.h"
#include "plugin/plan/flags.h"
#include "plugin/plan/follow.h"
#include "plugin/plan/gcc_pipeline.h"
#include "plugin/plan/meter.h"

#include "tune/protocol.h"

namespace superopt::plan {
namespace {

using tune::Construct;

bool running_step;
/// In the trial of one alternative, later choices take their first. The cost is then a sum over
/// the choices and not a product.
bool in_trial_of_choice;

/// Most of GCC's passes meet _BitInt only once it is lowered, and some crash on it before.
bool has_unlowered_bit_ints() {
#if SUPEROPT_GCC_MAJOR >= 14
  if ((cfun->curr_properties & PROP_gimple_lbitint) != 0)
    return false;
  unsigned version = 0;
  tree name = nullptr;
  FOR_EACH_SSA_NAME(version, name, cfun) {
    if (TREE_CODE(TREE_TYPE(name)) == BITINT_TYPE)
      return true;
  }
#endif
  return false;
}

/// Forwprop splits a vector load by taking the address of its TARGET_MEM_REF, which crashes value
/// numbering. GCC's own order has no numbering after such a forwprop.
bool may_number_target_address(std::string_view pass) {
  if (pass != "forwprop" && pass != "fre" && pass != "ch")
    return false;
  unsigned version = 0;
  tree name = nullptr;
  FOR_EACH_SSA_NAME(version, name, cfun) {
    const gimple *definition = SSA_NAME_DEF_STMT(name);
    if (!definition || !gimple_assign_single_p(definition))
      continue;
    tree source = gimple_assign_rhs1(definition);
    if (TREE_CODE(source) == ADDR_EXPR)
      source = TREE_OPERAND(source, 0);
    else if (pass != "forwprop" || !VECTOR_TYPE_P(TREE_TYPE(source)))
      continue;
    if (TREE_CODE(source) == TARGET_MEM_REF)
      return true;
  }
  return false;
}

bool is_unsafe_on_this_code(const tune::AddablePass &pass) {
  return pass.stage == tune::Stage::gimple &&
         (has_unlowered_bit_ints() || may_number_target_address(pass.name));
}

void run_pass(const tune::AddablePass &pass) {
  // RTL passes neither keep dominators up to date nor expect to find them.
  const auto free_dominators = [&] {
    if (pass.stage == tune::Stage::gimple)
      return;
    free_dominance_info(CDI_DOMINATORS);
    free_dominance_info(CDI_POST_DOMINATORS);
  };
  Settings settings;
  if (!pass.flag.empty())
    settings.set(std::string(pass.flag));
  running_step = true;
  free_dominators();
  execute_one_pass(pass_at(place_named(pass.instance)));
  free_dominators();
  running_step = false;
}

/// Makes this child answer with the function's measures once it is printed.
void answer_when_printed() {
  in_trial_of_choice = true;
  watch([meter = std::make_shared<Meter>()](std::size_t place) {
    if (std::optional<tune::Measures> measures = meter->observe(place))
      answer_trial(assemble(*measures) ? nlohmann::json() : nlohmann::json(*measures));
  });
}

class Runner {
public:
  Runner(std::size_t place, tune::Goal goal, bool traces)
      : place_(place), goal_(goal), traces_(traces) {}

  void run(const tune::Sequence &steps) {
    for (const tune::Step &step : steps)
      run(step);
  }

  tune::Sequence changers;

private:
  bool changes(const tune::Sequence &steps) {
    const std::uint64_t before = hash_of_code();
    run(steps);
    return hash_of_code() != before;
  }

  void run_one(const tune::Step &step) {
    const tune::AddablePass &pass = pipeline().addable(step.name, place_);
    if (is_unsafe_on_this_code(pass))
      return;
    const std::uint64_t before = traces_ ? hash_of_code() : 0;
    run_pass(pass);
    if (traces_ && hash_of_code() != before)
      changers.push_back(step);
  }

  /// In a child, the one that it is to try.
  std::size_t choose(std::size_t alternatives) const {
    if (in_trial_of_choice || alternatives == 1)
      return 0;
    find_assembler();
    std::optional<tune::Measures> first;
    std::pair<double, std::size_t> best{HUGE_VAL, 0};
    for (std::size_t i = 0; i < alternatives; ++i) {
      const TrialFork fork = fork_trial(Pass::plan, current_function_decl);
      if (fork.is_child) {
        answer_when_printed();
        return i;
      }
      if (!fork.answer || fork.answer->is_null())
        continue;
      const auto measures = fork.answer->get<tune::Measures>();
      first = first.value_or(measures);
      best = std::min(best, {goal_.cost(measures, *first), i});
    }
    return first ? best.second : alternatives;
  }

  void run(const tune::Step &step) {
    int rounds = 0;
    switch (step.construct) {
    case Construct::pass: return run_one(step);
    case Construct::if_changes:
      if (const std::size_t part = changes(step.parts[0]) ? 1 : 2; part < step.parts.size())
        run(step.parts[part]);
      return;
    case Construct::while_changes:
      while (rounds++ < tune::most_loop_rounds && changes(step.parts[0]))
        run(step.parts[1]);
      return;
    case Construct::do_while_changes:
      while (rounds++ < tune::most_loop_rounds && changes(step.parts[0])) {
      }
      return;
    case Construct::best_sequence:
    case Construct::best_combination:
      const std::vector<tune::Sequence> alternatives = alternatives_of(step);
      if (const std::size_t best = choose(alternatives.size()); best < alternatives.size())
        run(alternatives[best]);
    }
  }

  std::size_t place_;
  tune::Goal goal_;
  bool traces_;
};

} // namespace

tune::Sequence run_steps(const tune::Sequence &steps, std::size_t place, tune::Goal goal,
                         bool traces) {
  Runner runner(place, goal, traces);
  runner.run(steps);
  return std::move(runner.changers);
}

bool in_step() { return running_step; }

} // namespace superopt::plan
