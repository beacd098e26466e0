#include "plugin/passes/split/induction.h"

#include "plugin/options.h"
#include "plugin/passes/split/overflow.h"
#include "plugin/solving.h"

#include "sim/explorer.h"

namespace superopt::split {
namespace {

constexpr unsigned evaluations_per_work = 6;

bool share_an_input(const ir::Graph &graph, std::span<const ir::Value> some, ir::Value other) {
  const std::vector<bool> in_some = graph.reachable_from(some);
  const std::vector<bool> in_other = graph.reachable_from({&other, 1});
  return std::ranges::any_of(graph.inputs(),
                             [&](ir::Value input) { return in_some[input] && in_other[input]; });
}

bool is_liftable_test(const Test &test) { return is_liftable_type(TREE_TYPE(test.left)); }

} // namespace

Induction::Induction(const LoopBody &body, prove::Work &budget)
    : body_(body), budget_(budget),
      lifter_(
          graph_, body.flow(), [this](tree name) { return body_.definition(name) != nullptr; },
          liberties_in(body)) {}

bool Induction::is_exact(const Test &test) {
  const auto is_understood = [&](gimple *statement) {
    if (std::ranges::any_of(names_used_by(statement),
                            [&](tree name) { return body_.flow().maybe_undefined(name); }))
      return false;
    if (body_.as_state(statement) || body_.is_cell(statement))
      return is_liftable_type(TREE_TYPE(gimple_get_lhs(statement)));
    if (auto *phi = dyn_cast<gphi *>(statement))
      return selection_of(phi, body_.flow()) != nullptr;
    if (auto *branch = dyn_cast<gcond *>(statement))
      return is_liftable_type(TREE_TYPE(gimple_cond_lhs(branch)));
    // A guard gives a remainder by zero another value than the IR does.
    return is_liftable(statement) &&
           !(is_gimple_assign(statement) && gimple_assign_rhs_code(statement) == TRUNC_MOD_EXPR &&
             gimple_could_trap_p(statement));
  };
  const std::vector<gimple *> slice = body_.slice({test.left, test.right}, true);
  const bool is_listed =
      !slice.empty() || (!body_.definition(test.left) && !body_.definition(test.right));
  return is_liftable_test(test) && is_listed && std::ranges::all_of(slice, is_understood);
}

Lifted Induction::lift(const Test &test) {
  const Lifted comparison = lifter_.compare(test.code, test.left, test.right);
  return test.holds ? comparison : lifter_.negation(comparison);
}

Lifted Induction::lift_next(const Test &test) {
  const ir::Value now = lift(test).value;
  const std::vector<gphi *> state = body_.state_in(body_.slice({test.left, test.right}, true));
  std::vector<std::pair<ir::Value, Lifted>> steps;
  for (gphi *phi : state) {
    const ir::Value current = lifter_.lift(gimple_phi_result(phi)).value;
    steps.emplace_back(current, lifter_.lift(body_.next(phi)));
  }
  ir::Copier copier(graph_, graph_);
  for (const ir::Value input : graph_.inputs())
    copier.map(input, input);
  for (const auto &[current, next] : steps)
    copier.map(current, next.value);
  // Once the one variable has overflowed, so has all that the test could tell of. With several,
  // it might still tell of the others.
  return {copier.copy(now), steps.size() == 1 ? steps[0].second.poison : graph_.truth(false)};
}

std::vector<ir::Value> Induction::lift_exact(const std::vector<Test> &tests) {
  std::vector<ir::Value> values;
  for (const Test &test : tests)
    if (is_exact(test))
      values.push_back(lift(test).value);
  return values;
}

bool Induction::is_satisfiable(std::span<const ir::Value> conditions) {
  std::uint64_t evaluations = 0;
  const bool is_found = sim::satisfy(graph_, conditions, 1, evaluations).has_value();
  budget_ -= std::min(budget_, evaluations / evaluations_per_work + 1);
  return is_found;
}

bool Induction::follows(std::vector<ir::Value> assumptions, Lifted claim, Rigor rigor) {
  if (budget_ == 0)
    return false;
  assumptions.push_back(graph_.negation(claim.poison));
  if (rigor == Rigor::evaluation) {
    assumptions.push_back(graph_.negation(claim.value));
    return !is_satisfiable(assumptions);
  }
  const prove::Verdict verdict = shared_prover().prove(graph_, assumptions, claim.value,
                                                       prove::solver_limit(options().effort));
  budget_ -= std::min(budget_, verdict.work);
  return verdict.status == prove::Status::proved;
}

Premises Induction::premises(const std::vector<Test> &tests, Rigor rigor) {
  const auto shows = [this, known = lift_exact(tests), rigor](Lifted claim) {
    return share_an_input(graph_, known, claim.value) && follows(known, claim, Rigor::evaluation) &&
           (rigor == Rigor::evaluation || follows(known, claim, rigor));
  };
  const auto decide = [this, shows](const Test &test) -> std::optional<bool> {
    for (const bool result : {true, false})
      if (is_liftable_test(test) && shows(lift(test.giving(result))))
        return result;
    return std::nullopt;
  };
  const auto keeps = [this, shows](gphi *phi) {
    // Equal pointers are not interchangeable.
    tree type = TREE_TYPE(gimple_phi_result(phi));
    return is_liftable_type(type) && !POINTER_TYPE_P(type) &&
           shows(lift({EQ_EXPR, body_.next(phi), gimple_phi_result(phi)}));
  };
  return {.tests = tests, .decide = decide, .keeps = keeps};
}

void Induction::assume_no_exit(ir::Value claim, std::vector<ir::Value> &assumptions) {
  for (basic_block block : body_.blocks()) {
    if (block->loop_father != body_.loop() || EDGE_COUNT(block->succs) != 2 ||
        !body_.runs_every_iteration(block))
      continue;
    for (edge e : block->succs) {
      if (body_.contains(e->dest))
        continue;
      const Lifted leaves = lifter_.takes(e);
      if (share_an_input(graph_, {&claim, 1}, leaves.value))
        assumptions.push_back(graph_.either(graph_.negation(leaves.value), leaves.poison));
    }
  }
}

bool Induction::lasts(const std::vector<Test> &tests, const Test &test, Rigor rigor) {
  if (!is_exact(test))
    return false;
  std::vector<ir::Value> assumptions = lift_exact(tests);
  const Lifted claim = lift_next(test);
  assume_no_exit(claim.value, assumptions);
  return follows(std::move(assumptions), claim, rigor);
}

bool Induction::may_come_to_hold(const Test &test) {
  if (!is_exact(test) || body_.state_in(body_.slice({test.left, test.right}, true)).empty())
    return true;
  const Lifted next = lift_next(test);
  std::vector conditions{graph_.negation(lift(test).value), next.value,
                         graph_.negation(next.poison)};
  assume_no_exit(next.value, conditions);
  return is_satisfiable(conditions);
}

bool Induction::holds_after_one_iteration(const Test &test) {
  return is_exact(test) && follows({}, lift_next(test), Rigor::evaluation);
}

} // namespace superopt::split
