#include "plugin/passes/split/ranges.h"

#include "plugin/gcc/source.h"
#include "plugin/passes/split/memory.h"
#include "plugin/passes/split/remains.h"
#include "plugin/passes/split/start.h"

namespace superopt::split {
namespace {

constexpr std::size_t most_versions = 6;
constexpr std::size_t most_guards = 16;
/// A range this near to an end of the loop is left to the original.
constexpr std::int64_t most_edge_iterations = 16;

/// A sum of multiples of names, and of 1 under the null key. Wrapping is ignored, so this only
/// forecasts which ranges are long.
using Sum = std::map<tree, std::uint64_t>;

void add_to(Sum &sum, const Outcome &outcome, tree value, std::uint64_t factor,
            unsigned depth = 0) {
  constexpr unsigned most_depth = 10;
  value = outcome.resolve(value);
  if (TREE_CODE(value) == INTEGER_CST) {
    sum[nullptr] += factor * sext_hwi(TREE_INT_CST_LOW(value),
                                      std::min<unsigned>(TYPE_PRECISION(TREE_TYPE(value)), 64));
    return;
  }
  gimple *definition = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
  if (gphi *phi = outcome.body().as_state(definition))
    return add_to(sum, outcome, outcome.body().first(phi), factor, depth + 1);
  const tree_code code = definition && is_gimple_assign(definition) && depth < most_depth
                             ? gimple_assign_rhs_code(definition)
                             : ERROR_MARK;
  const auto add_operand = [&](unsigned index, std::uint64_t times) {
    add_to(sum, outcome, gimple_op(definition, index), factor * times, depth + 1);
  };
  if (CONVERT_EXPR_CODE_P(code) || code == SSA_NAME) {
    add_operand(1, 1);
  } else if (code == PLUS_EXPR || code == POINTER_PLUS_EXPR || code == MINUS_EXPR) {
    add_operand(1, 1);
    add_operand(2, code == MINUS_EXPR ? -1 : 1);
  } else if (code == MULT_EXPR && TREE_CODE(gimple_assign_rhs2(definition)) == INTEGER_CST) {
    add_operand(1, TREE_INT_CST_LOW(gimple_assign_rhs2(definition)));
  } else {
    sum[value] += factor;
  }
}

/// Adds `factor` times the lead of the right side over the left in the first iteration.
void add_gap(Sum &sum, const Outcome &outcome, const Chase &chase, std::int64_t factor) {
  add_to(sum, outcome, chase.right.value, factor);
  add_to(sum, outcome, chase.left.value, -factor);
}

bool is_small(const Sum &sum, std::int64_t scale) {
  return std::ranges::all_of(sum, [&](const auto &term) {
    const auto most = std::uint64_t(most_edge_iterations) * std::uint64_t(scale);
    return term.first ? term.second == 0 : term.second + most <= 2 * most;
  });
}

/// A second test that is meant to end the loop, unlike a check of bounds, is likely to do so soon.
bool is_usual_exit(const LoopBody &body, gimple *statement) {
  const basic_block block = gimple_bb(statement);
  return is_a<gcond *>(statement) &&
         std::any_of(begin(block->succs), end(block->succs), [&](edge e) {
           return !body.contains(e->dest) &&
                  !(e->probability <= profile_probability::very_unlikely());
         });
}

/// Whether the version can compute for how long `guard` holds. A later guard may cut off the path
/// on which its sides are computed, and what was known of that path is then lost.
bool can_measure(const Version &version, const Guard &guard) {
  const auto is_known = [&](const Mover &mover) {
    return is_known_ahead(*version.outcome, mover.value, version.held);
  };
  return is_known(guard.chase->left) && is_known(guard.chase->right) &&
         std::ranges::all_of(guard.motion.unwrapped, is_known) &&
         std::ranges::all_of(guard.motion.periodic, is_known);
}

class RangePlanner {
public:
  RangePlanner(const Subject &subject, bool has_settled)
      : subject_(subject), body_(subject.body), has_settled_(has_settled) {}

  Plan run() {
    explore({.span = Span::one_range, .outcome = subject_.plain}, false);
    plan_.blocks.emplace();
    return std::move(plan_);
  }

private:
  /// A test to split on, and the results that hold for long enough to deserve a version.
  struct Fork {
    Guard guard;
    std::vector<bool> results;
    std::vector<gimple *> cells; ///< The loads in this test and in the earlier ones.

    [[nodiscard]] bool moves() const {
      return guard.chase->left.step != guard.chase->right.step || guard.recurs;
    }
  };

  void explore(Version version, bool has_moving_test);
  void finish(Version version, bool has_moving_test);
  [[nodiscard]] std::optional<Fork> next_fork(const Version &version) const;
  [[nodiscard]] std::optional<Fork> fork_on(const Version &version, const Test &test) const;
  bool follow_sides(Fork &fork, const Outcome &outcome, const Tests &known) const;
  [[nodiscard]] bool changes_near_end(const Guard &guard) const;
  [[nodiscard]] std::vector<bool> long_results(const Guard &guard) const;
  [[nodiscard]] Version with(Version version, Guard guard, bool result) const;
  [[nodiscard]] bool reveals(const Motion &motion, const Tests &known) const;

  const Subject &subject_;
  const LoopBody &body_;
  bool has_settled_;
  unsigned leaves_ = 0;
  Plan plan_;
};

Version RangePlanner::with(Version version, Guard guard, bool result) const {
  guard.test.holds = result;
  version.guards.push_back(std::move(guard));
  version.outcome = subject_.outcome_of({.tests = version.tests()});
  return version;
}

bool RangePlanner::reveals(const Motion &motion, const Tests &known) const {
  return std::ranges::all_of(motion.periodic, [&](const Mover &mover) {
    return std::ranges::all_of(names_used_by(body_.definition(mover.value)),
                               [&](tree name) { return subject_.secrets.reveals(name, known); });
  });
}

/// Fills in how the sides of the fork's test move in `outcome`, if they do so evenly.
bool RangePlanner::follow_sides(Fork &fork, const Outcome &outcome, const Tests &known) const {
  Guard &guard = fork.guard;
  Evolution evolution(outcome, fork.cells, true);
  const std::optional<Motion> left = evolution.without_wrapping(guard.test.left);
  const std::optional<Motion> right = evolution.without_wrapping(guard.test.right);
  if (!left || !right || !reveals(*left, known) || !reveals(*right, known))
    return false;
  guard.chase =
      chase_of(guard.test.code, {guard.test.left, left->step}, {guard.test.right, right->step});
  guard.motion = *left;
  guard.motion.rely_on(*right);
  guard.recurs = !guard.motion.periodic.empty();
  return true;
}

bool RangePlanner::changes_near_end(const Guard &guard) const {
  const Chase &exit = subject_.counter->goes_on;
  const std::int64_t exit_rate = exit.left.step - exit.right.step;
  const std::int64_t rate = guard.chase->left.step - guard.chase->right.step;
  Sum from_end;
  add_gap(from_end, *guard.given, *guard.chase, exit_rate);
  add_gap(from_end, *guard.given, exit, -rate);
  return rate != 0 &&
         is_small(from_end, std::int64_t(std::uint64_t(rate) * std::uint64_t(exit_rate)));
}

std::vector<bool> RangePlanner::long_results(const Guard &guard) const {
  const Chase &chase = *guard.chase;
  const std::int64_t rate = chase.left.step - chase.right.step;
  if (rate == 0)
    return {true, false};
  if (guard.test.is_equality())
    return {guard.test.code == NE_EXPR};
  const bool early_result = chase.code == LT_EXPR || chase.code == LE_EXPR;
  Sum from_start;
  add_gap(from_start, *guard.given, chase, 1);
  if (is_small(from_start, rate))
    return {!early_result};
  if (changes_near_end(guard))
    return {early_result};
  return {early_result, !early_result};
}

std::optional<RangePlanner::Fork> RangePlanner::fork_on(const Version &version,
                                                        const Test &test) const {
  const Outcome &outcome = *version.outcome;
  const auto is_known = [&](const Guard &guard) {
    return implied_by(guard.test, test).has_value();
  };
  Fork fork{.guard = {test, version.outcome}, .cells = version.held};
  if (std::ranges::any_of(version.guards, is_known) || may_mislead(test) ||
      !can_compute_ahead(outcome, test.left, fork.cells) ||
      !can_compute_ahead(outcome, test.right, fork.cells) ||
      may_change_before_read(outcome, fork.cells))
    return std::nullopt;
  if (follow_sides(fork, outcome, version.tests())) {
    fork.results = long_results(fork.guard);
    return fork;
  }
  // A ring index moves evenly only for as long as its own test goes one way.
  if (body_.state_in(body_.slice({test.left, test.right})).size() != 1)
    return std::nullopt;
  for (const bool result : {false, true})
    if (!(test.is_equality() && result == (test.code == EQ_EXPR)) &&
        follow_sides(fork, *with(version, fork.guard, result).outcome, version.tests()) &&
        fork.moves()) {
      fork.results = {result};
      fork.guard.recurs = true;
      return fork;
    }
  return std::nullopt;
}

std::optional<RangePlanner::Fork> RangePlanner::next_fork(const Version &version) const {
  const Tests known = version.tests();
  std::optional<Fork> best;
  const auto offer = [&](const Test &test, bool is_exit = false) {
    const auto rank = [](const Fork &fork) {
      return std::pair(fork.results.size(), !fork.moves());
    };
    std::optional<Fork> fork = fork_on(version, test);
    if (fork && (!is_exit || changes_near_end(fork->guard)) && (!best || rank(*fork) < rank(*best)))
      best = std::move(fork);
  };
  for (gimple *statement : body_.statements()) {
    if (!version.remains.needed.contains(statement) || statement == subject_.counter->branch)
      continue;
    const std::optional<Test> test = test_of(statement);
    if (test && subject_.secrets.is_conditional(statement, known))
      offer(*test, is_usual_exit(body_, statement));
    if (test || !is_gimple_assign(statement))
      continue;
    // GCC has moved the invariant parts of `a || b` out of the loop.
    for (tree name : names_used_by(statement))
      if (TREE_CODE(TREE_TYPE(name)) == BOOLEAN_TYPE && !body_.definition(name) &&
          version.outcome->resolve(name) == name && subject_.secrets.is_tested(name, known))
        offer({NE_EXPR, name, build_zero_cst(TREE_TYPE(name))});
  }
  return best;
}

void RangePlanner::explore(Version version, bool has_moving_test) {
  if (!version.outcome->repeats() || leaves_ >= 2 * most_versions)
    return;
  version.remains = version.guards.empty() ? subject_.remains : remains_of(subject_, version);
  std::optional<Fork> fork =
      version.guards.size() < most_guards ? next_fork(version) : std::nullopt;
  const auto opens = [&](bool result) {
    return !fork->moves() && subject_.secrets.is_needed(fork->guard.test.giving(result));
  };
  // To unswitch doubles the code, so stop once the loop vectorizes.
  if (!fork || (!fork->moves() && version.remains.may_vectorize && !opens(true) && !opens(false)))
    return finish(std::move(version), has_moving_test);
  version.held = fork->cells;
  if (opens(false))
    std::reverse(fork->results.begin(), fork->results.end());
  for (const bool result : fork->results) {
    const std::size_t before = plan_.versions.size();
    explore(with(version, fork->guard, result), has_moving_test || fork->moves());
    // With its flag off, a test on the index is as good as decided.
    has_moving_test |= opens(result) && plan_.versions.size() > before;
  }
}

void RangePlanner::finish(Version version, bool has_moving_test) {
  ++leaves_;
  if (const std::vector<gimple *> required = version.held;
      !required.empty() && hold_cells(subject_, version, required)) {
    if (has_moving_test)
      plan_.refusal = "a bound on the index is in memory that the loop may change";
    return;
  }
  if (!std::ranges::all_of(version.guards,
                           [&](const Guard &guard) { return can_measure(version, guard); }))
    return;
  Evolution evolution = version.evolution();
  for (gimple *statement : body_.statements()) {
    tree result = name_defined_by(statement);
    if (!version.remains.needed.contains(statement) || !result)
      continue;
    const std::optional<Motion> motion = evolution.of(result);
    if (!motion || motion->periodic.empty())
      continue;
    if (!reveals(*motion, version.tests()) ||
        !is_known_ahead(*version.outcome, result, version.held)) {
      plan_.refusal = fmt::format("the source does not branch on what makes '{}' wrap, and may be "
                                  "meant to run in constant time",
                                  source_text(result));
      return;
    }
    has_moving_test = true;
  }
  if (!has_moving_test && (!has_settled_ || version.guards.empty()))
    return;
  assess(subject_, version);
  if (!pays(subject_, version))
    plan_.refusal = "too little is saved in a range of the index";
  else if (plan_.versions.size() < most_versions)
    plan_.versions.push_back(std::move(version));
}

} // namespace

Plan plan_ranges(const Subject &subject, bool has_settled) {
  if (!subject.counter || subject.body.loop()->inner)
    return {};
  return RangePlanner(subject, has_settled).run();
}

} // namespace superopt::split
