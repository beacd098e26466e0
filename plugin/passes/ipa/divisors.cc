#include "plugin/passes/ipa/divisors.h"

#include "plugin/findings.h"
#include "plugin/gcc/vectorize.h"
#include "plugin/passes/ipa/budget.h"

#include "plugin/gcc/quiet.h"
#include "plugin/gcc/quiet_functions.h"
#include "plugin/gcc/ranges.h"
#include "plugin/gcc/source.h"
#include "plugin/gcc/stray_bits.h"
#include "plugin/gcc/wrapping.h"
#include "plugin/passes/ipa/count.h"
#include "plugin/passes/ipa/invariant.h"
#include "plugin/passes/ipa/lanes.h"
#include "plugin/passes/ipa/reciprocal.h"

namespace superopt::ipa {
namespace {

/// The divisions that pay for a reciprocal. One of 64 bits takes twice as many.
constexpr double least_divisions = 12;
/// GCC guesses under ten iterations for a loop, so its guess for a nest is held to less.
constexpr double least_guessed_divisions = 8;
constexpr double least_share_of_iterations = 0.1;
constexpr std::size_t most_statements_for_reciprocal = 300;
constexpr std::size_t most_divisors = 8;
constexpr int preparation_size = 16;
constexpr int extra_size_per_division = 4;

/// The divisions by one value that one reciprocal can serve.
struct Divisor {
  tree value;
  Invariant invariant;
  std::vector<gassign *> divisions;
};

class Inverter {
public:
  explicit Inverter(function *fn) : fn_(fn) {}

  /// Returns whether anything changed.
  bool run() {
    std::vector<class loop *> loops;
    basic_block block = nullptr;
    FOR_EACH_BB_FN(block, fn_) {
      if (loop_depth(block->loop_father) > 0 &&
          std::ranges::any_of(statements_of(block), divides_by_variable))
        for (class loop *loop = block->loop_father; loop_outer(loop); loop = loop_outer(loop))
          if (std::ranges::count(loops, loop) == 0)
            loops.push_back(loop);
    }
    // The outermost loop that keeps a divisor is the best place for its reciprocal.
    std::ranges::stable_sort(loops, {}, [](class loop *loop) { return loop_depth(loop); });
    for (class loop *loop : loops) {
      if (!flow_)
        flow_.emplace(fn_);
      if (loop->inner)
        invert_for_nest(LoopBody(loop, *flow_));
      invert_for_loop(LoopBody(loop, *flow_));
    }
    return has_changed_;
  }

private:
  void invert_for_nest(const LoopBody &body);
  void invert_for_loop(const LoopBody &body);
  void rewrite(class loop *loop, const Divisor &divisor, tree value, const LoopCopy *copy,
               bool in_lanes);

  function *fn_;
  std::optional<Flow> flow_;
  bool has_changed_ = false;
};

/// GCC would conclude from a flag's type that `value` is not zero, and drop the reciprocal's guard.
bool may_be_out_of_range(tree value) {
  return comes_from_raw_flag(value, [](tree name) {
    gimple *definition = SSA_NAME_DEF_STMT(name);
    return is_a<gphi *>(definition) || (is_gimple_assign(definition) && !gimple_vuse(definition));
  });
}

std::vector<Divisor> divisors_in(const LoopBody &body, bool repeats,
                                 const std::function<bool(basic_block)> &is_wanted) {
  std::vector<Divisor> divisors;
  for (gimple *statement : body.statements()) {
    if (!divides_by_variable(statement) || !has_reciprocal(as_a<gassign *>(statement)) ||
        !is_wanted(gimple_bb(statement)) || !is_hot(gimple_bb(statement)))
      continue;
    tree value = gimple_assign_rhs2(statement);
    if (const auto known = std::ranges::find(divisors, value, &Divisor::value);
        known != divisors.end())
      known->divisions.push_back(as_a<gassign *>(statement));
    else if (const auto invariant = Invariant::find(body, value, repeats);
             invariant && divisors.size() < most_divisors && !may_be_out_of_range(value))
      divisors.push_back({value, *invariant, {as_a<gassign *>(statement)}});
  }
  return divisors;
}

bool is_wide(const Divisor &divisor) { return TYPE_PRECISION(TREE_TYPE(divisor.value)) > 32; }

int growth_for(const Divisor &divisor) {
  return preparation_size * (is_wide(divisor) ? 2 : 1) +
         extra_size_per_division * int(divisor.divisions.size());
}

void report(const Divisor &divisor, const std::string &when) {
  record(Pass::ipa, current_function_decl, gimple_location(divisor.divisions[0]),
         {.tag = "IPA",
          .message = fmt::format("the reciprocal of {} is computed once{}",
                                 source_text(divisor.value), when),
          .facts = {{"divisions", std::int64_t(divisor.divisions.size())}}});
}

/// A nest is taken to divide often enough, so it needs no test and no copy.
void Inverter::invert_for_nest(const LoopBody &body) {
  class loop *loop = body.loop();
  const auto runs_often = [&](basic_block block) {
    bool is_counted = false;
    for (class loop *at = block->loop_father; at != loop_outer(loop); at = loop_outer(at))
      is_counted = is_counted || count_of(at);
    return block->loop_father != loop && is_counted &&
           frequency(block, loop_preheader_edge(loop)->src).value_or(0) >= least_guessed_divisions;
  };
  for (const Divisor &divisor : divisors_in(body, false, runs_often)) {
    if (!claim_growth(growth_for(divisor))) {
      decline(Pass::ipa, gimple_location(divisor.divisions[0]), over_budget);
      continue;
    }
    report(divisor, " for a nest of loops");
    forget_promises(loop);
    const LoopBody inner(gimple_bb(divisor.divisions[0])->loop_father, body.flow());
    rewrite(loop, divisor, divisor.invariant.emit(Prelude(loop)), nullptr,
            may_vectorize(inner, divisor.divisions));
    update_ssa(TODO_update_ssa);
    scev_reset();
  }
}

void Inverter::invert_for_loop(const LoopBody &body) {
  class loop *loop = body.loop();
  const std::optional<Count> count = count_of(loop);
  const std::vector<Divisor> divisors =
      divisors_in(body, count && count->is_upper_bound,
                  [&](basic_block block) { return block->loop_father == loop; });
  if (divisors.empty())
    return;
  const auto refuse = [&](const char *reason) {
    decline(Pass::ipa, gimple_location(divisors[0].divisions[0]), reason);
  };
  if (!count)
    return refuse("the loop may stop too soon for a reciprocal");

  double cost = 0;
  double divisions_per_iteration = 0;
  int growth = 0;
  bool needs_test = false;
  std::vector<gassign *> divisions;
  for (const Divisor &divisor : divisors) {
    cost += least_divisions * (is_wide(divisor) ? 2 : 1);
    growth += growth_for(divisor);
    needs_test = needs_test || divisor.invariant.needs_test();
    for (gassign *division : divisor.divisions) {
      divisions.push_back(division);
      divisions_per_iteration += frequency(gimple_bb(division), loop->header).value_or(1);
    }
  }
  if (divisions_per_iteration < least_share_of_iterations)
    return refuse("the loop seldom divides");
  const auto least = std::max<std::int64_t>(std::lround(cost / divisions_per_iteration), 1);
  if (repeats_fewer_than(loop, least))
    return refuse("the loop is too short for a reciprocal");
  const bool is_long =
      tree_fits_uhwi_p(count->repeats) && tree_to_uhwi(count->repeats) >= std::uint64_t(least);
  const bool needs_copy = needs_test || !is_long;
  if (needs_copy && (!can_copy(body) || body.statements().size() > most_statements_for_reciprocal))
    return refuse("the loop cannot be copied");
  if (!claim_growth(growth + (needs_copy ? size_of(body.statements()) : 0)))
    return refuse(over_budget);

  for (const Divisor &divisor : divisors)
    report(divisor, (needs_copy ? fmt::format(", for over {} iterations", least) : "") +
                        (divisor.invariant.needs_test() ? " and given an overlap test" : ""));
  forget_promises(loop);
  const bool in_lanes = may_vectorize(body, divisions);
  std::optional<LoopCopy> copy;
  if (needs_copy) {
    // A short run feels every jump, so its loop should be the one that follows the test.
    copy.emplace(loop, profile_probability::guessed_always().apply_scale(2, 5));
    tree repeats = require_repeats(*copy, *count, least, needs_test);
    for (const Divisor &divisor : divisors)
      divisor.invariant.require_apart(*copy, repeats);
    silence_warnings(copy->loop(), body.flow());
    inhibit_warnings_for_calls(body);
  }
  class loop *target = copy ? copy->loop() : loop;
  // One divisor may be a quotient by another, so all are computed before any division changes.
  std::vector<tree> values;
  for (const Divisor &divisor : divisors)
    values.push_back(divisor.invariant.emit(Prelude(target)));
  for (std::size_t i = 0; i < divisors.size(); ++i)
    rewrite(target, divisors[i], values[i], copy ? &*copy : nullptr, in_lanes);
  repair_loops();
  flow_.reset();
}

void Inverter::rewrite(class loop *loop, const Divisor &divisor, tree value, const LoopCopy *copy,
                       bool in_lanes) {
  mend_ranges();
  limit_shift_counts(value);
  const Prelude prelude(loop);
  Reciprocal reciprocal(value, in_lanes);
  for (gassign *division : divisor.divisions) {
    gassign *target = copy ? copy->of(division) : division;
    forbid_new_differing_vectors(gimple_bb(target)->loop_father);
    if (in_lanes && !is_wide(divisor))
      request_vectorization(gimple_bb(target)->loop_father);
    reciprocal.replace(target);
  }
  prelude.append(reciprocal.take_preparation());
  // A load that stayed in the loop would keep it from vectorizing.
  if (value != divisor.value)
    replace_uses(copy ? copy->of(divisor.value) : divisor.value, value);
  has_changed_ = true;
}

} // namespace

unsigned invert_divisors(function *fn) {
  grant_wishes(fn);
  return Inverter(fn).run() ? TODO_cleanup_cfg : 0;
}

} // namespace superopt::ipa
