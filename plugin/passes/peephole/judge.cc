#include "plugin/passes/peephole/judge.h"

#include "plugin/gcc/cost.h"

namespace superopt::peephole {

using synth::instruction;

namespace {

/// A trial compiles the whole function, so below max effort only small ones get any.
unsigned trials_for(std::size_t statements, Effort effort) {
  constexpr std::size_t small_function = 12;
  if (effort == Effort::max)
    return 200;
  return effort == Effort::normal && statements <= small_function ? 8 : 0;
}

/// An overflow check and a folded mask are jumps until if-conversion, which may fail on new code.
bool may_add_jump(const Question &question, ir::Value target) {
  const ir::Problem &problem = question.problem;
  return !question.may_jump &&
         std::ranges::any_of(parts_of(problem, target).computed, [&](ir::Value value) {
           return question.alters_mask || is_overflow_check(problem.graph[value].op);
         });
}

/// The tests that a one-bit value joins. GCC may give each a jump of its own.
std::set<ir::Value> tests_in(const ir::Graph &graph, ir::Value value) {
  std::set<ir::Value> tests;
  std::set<ir::Value> pending{value};
  while (!pending.empty()) {
    const ir::Value next = pending.extract(*pending.rbegin()).value();
    const ir::Node &node = graph[next];
    if (node.width == 1 && (node.op == ir::Op::bit_and || node.op == ir::Op::bit_or ||
                            node.op == ir::Op::bit_not || node.op == ir::Op::select))
      pending.insert(node.operands().begin(), node.operands().end());
    else
      tests.insert(next);
  }
  return tests;
}

/// Whether one verdict would become several jumps, on things that the source did not test.
bool splits_verdict(const ir::Problem &problem, ir::Value target) {
  const std::set<ir::Value> tests = tests_in(problem.graph, target);
  return tests.size() > 1 && !std::ranges::includes(tests_in(problem.graph, problem.source), tests);
}

/// Whether a division, whose time can depend on its operands, would read something that none of the
/// source's does. At -Os even one by a constant is a division.
bool divides_more(const ir::Problem &problem, ir::Value target) {
  const ir::Graph &graph = problem.graph;
  const auto divided_in = [&](ir::Value root) {
    const std::vector<bool> used = graph.reachable_from({&root, 1});
    std::vector<ir::Value> divisions;
    for (ir::Value value = 0; value <= root; ++value)
      if (used[value] && is_division(graph[value].op))
        divisions.push_back(value);
    return graph.reachable_from(divisions);
  };
  const std::vector<bool> before = divided_in(problem.source);
  return std::ranges::any_of(parts_of(problem, target).computed, [&](ir::Value computed) {
    if (!is_division(graph[computed].op))
      return false;
    const std::vector<bool> read = graph.reachable_from({&computed, 1});
    for (ir::Value value = 0; value < computed; ++value)
      if (read[value] && !before[value] && graph[value].op == ir::Op::input)
        return true;
    return false;
  });
}

bool is_better(const MachineCode &changed, const MachineCode &present, bool for_speed) {
  if (!for_speed)
    return std::pair(changed.bytes, changed.instructions) <
           std::pair(present.bytes, present.instructions);
  // The weighted cost leaves out mispredictions, so shorter code may lose a little by it.
  if (changed.instructions < present.instructions)
    return changed.weighted_cost <= present.weighted_cost + instruction;
  return changed.instructions == present.instructions &&
         std::pair(changed.weighted_cost, changed.bytes) <
             std::pair(present.weighted_cost, present.bytes);
}

} // namespace

Judge::Judge(const CostTables &tables, Rewriter &rewriter, std::size_t statements)
    : tables_(tables), rewriter_(rewriter), trials_left_(trials_for(statements, options().effort)) {
}

unsigned Judge::set_terms(Question &question) const {
  if (!question.may_jump && trials_left_ == 0)
    for (std::size_t op = 0; op < ir::op_count; ++op)
      if (is_overflow_check(ir::Op(op)))
        question.costs.forbid(ir::Op(op));
  const unsigned least_gain = options().effort == Effort::max ? 1 : instruction;
  return std::max(question.dying_cost, least_gain) - least_gain + 1;
}

std::variant<Saving, std::string> Judge::weigh(const Site &site, const Question &question,
                                               const synth::Outcome &outcome) {
  const ir::Value target = *outcome.target;
  if (splits_verdict(question.problem, target))
    return "it could branch on what the source does not";
  if (divides_more(question.problem, target))
    return "it would divide what the source does not";
  const int size = size_saved(question, target, tables_);
  const unsigned gain = question.dying_cost - outcome.cost;
  const bool is_constant = question.problem.graph.constant_value(target).has_value();
  const bool is_sure =
      size >= 0 && (is_constant || gain >= 2 * instruction) && !may_add_jump(question, target);
  if (trials_left_ > 0 && (!is_sure || options().effort == Effort::max))
    return try_out(site, question, target);
  if (options().effort == Effort::max)
    return "the function has used up its trial compiles";
  if (may_add_jump(question, target))
    return "it could leave a mask as a jump";
  if (!is_sure && size <= 0)
    return "it would not be smaller";
  present_.reset();
  return Saving{std::max(1, size / int(instruction)), std::int64_t(size * bytes_per_cost())};
}

std::variant<Saving, std::string> Judge::try_out(const Site &site, const Question &question,
                                                 ir::Value target) {
  --trials_left_;
  if (!present_)
    present_ = trial_compile(Pass::peephole, [&] {
      rewriter_.finish();
      rewriter_.separate_selects();
      return 0U;
    });
  std::optional<MachineCode> changed;
  if (present_)
    changed = trial_compile(Pass::peephole, [&] {
      rewriter_.apply(site, question, target);
      rewriter_.finish();
      rewriter_.separate_selects();
      return 0U;
    });
  if (!changed) {
    trials_left_ = 0;
    return "the trial compile gave no answer";
  }
  if (!question.may_jump && changed->branches > present_->branches)
    return "the trial compile added a branch";
  if (!is_better(*changed, *present_, question.for_speed))
    return fmt::format("the trial compile went from {} instructions, {} bytes and cost {:.1f} to "
                       "{}, {} and {:.1f}",
                       present_->instructions, present_->bytes, present_->weighted_cost,
                       changed->instructions, changed->bytes, changed->weighted_cost);
  const Saving saving{present_->instructions - changed->instructions,
                      present_->bytes - changed->bytes};
  present_ = std::move(changed);
  return saving;
}

} // namespace superopt::peephole
