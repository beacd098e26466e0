#include "plugin/passes/split/ranges.h"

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

class Planner {
public:
  Planner(const Subject &subject, bool has_settled)
      : subject_(subject), body_(subject.body), has_settled_(has_settled) {}

  Plan run() {
    explore({.span = Span::one_range, .outcome = subject_.plain}, false);
    return std::move(plan_);
  }

private:
  /// A test to split on, and the results that hold for long enough to deserve a version.
  struct Fork {
    Test test;
    std::vector<bool> results;
    bool moves;
  };

  void explore(Version version, bool has_moving_test);
  [[nodiscard]] std::optional<Fork> next_fork(const Version &version);
  [[nodiscard]] std::optional<Chase> chase_in(const Version &version, const Test &test) const;
  [[nodiscard]] std::vector<bool> long_results(const Version &version, const Test &test,
                                               const Chase &chase) const;
  [[nodiscard]] std::optional<Fork> as_wrap_around(const Version &version, const Test &test) const;
  [[nodiscard]] Version with(Version version, const Test &test) const;
  [[nodiscard]] bool reveals(const Motion &motion) const;

  const Subject &subject_;
  const LoopBody &body_;
  bool has_settled_;
  unsigned leaves_ = 0;
  Plan plan_;
};

Version Planner::with(Version version, const Test &test) const {
  version.guards.push_back({test, version.outcome});
  version.outcome = subject_.outcome_of({.tests = version.tests()});
  return version;
}

bool Planner::reveals(const Motion &motion) const {
  return std::ranges::all_of(motion.periodic, [&](const Mover &mover) {
    return std::ranges::all_of(names_used_by(body_.definition(mover.value)),
                               [&](tree name) { return subject_.conditionals.reveals(name); });
  });
}

std::optional<Chase> Planner::chase_in(const Version &version, const Test &test) const {
  Evolution evolution = version.evolution();
  const std::optional<Motion> left = evolution.without_wrapping(test.left);
  const std::optional<Motion> right = evolution.without_wrapping(test.right);
  if (!left || !right || !reveals(*left) || !reveals(*right))
    return std::nullopt;
  return chase_of(test.code, {test.left, left->step}, {test.right, right->step});
}

std::vector<bool> Planner::long_results(const Version &version, const Test &test,
                                        const Chase &chase) const {
  const std::int64_t rate = chase.left.step - chase.right.step;
  if (test.is_equality())
    return {test.code == NE_EXPR};
  const bool early_result = chase.code == LT_EXPR || chase.code == LE_EXPR;
  Sum from_start;
  add_gap(from_start, *version.outcome, chase, 1);
  if (is_small(from_start, rate))
    return {!early_result};
  const Chase &exit = subject_.counter->goes_on;
  const std::int64_t exit_rate = exit.left.step - exit.right.step;
  Sum from_end;
  add_gap(from_end, *version.outcome, chase, exit_rate);
  add_gap(from_end, *version.outcome, exit, -rate);
  if (is_small(from_end, std::int64_t(std::uint64_t(rate) * std::uint64_t(exit_rate))))
    return {early_result};
  return {early_result, !early_result};
}

/// A ring index moves evenly only for as long as its own test goes one way.
std::optional<Planner::Fork> Planner::as_wrap_around(const Version &version,
                                                     const Test &test) const {
  if (body_.state_in(body_.slice({test.left, test.right})).size() != 1)
    return std::nullopt;
  for (const bool result : {false, true}) {
    if (test.is_equality() && result == (test.code == EQ_EXPR))
      continue;
    const std::optional<Chase> chase = chase_in(with(version, test.giving(result)), test);
    if (chase && chase->left.step != chase->right.step)
      return Fork{test, {result}, true};
  }
  return std::nullopt;
}

std::optional<Planner::Fork> Planner::next_fork(const Version &version) {
  std::optional<Fork> best;
  const auto offer = [&](const Fork &fork) {
    const auto rank = [](const Fork &f) { return std::pair(f.results.size(), !f.moves); };
    if (!best || rank(fork) < rank(*best))
      best = fork;
  };
  const auto offer_test = [&](const Test &test) {
    const auto is_known = [&](const Guard &guard) { return implied_by(guard.test, test); };
    if (std::ranges::any_of(version.guards, [&](auto &g) { return is_known(g).has_value(); }) ||
        !can_compute_ahead(*version.outcome, test.left) ||
        !can_compute_ahead(*version.outcome, test.right))
      return;
    const std::optional<Chase> chase = chase_in(version, test);
    if (chase && chase->left.step != chase->right.step)
      offer({test, long_results(version, test, *chase), true});
    else if (chase)
      offer({test, {true, false}, false});
    else if (const std::optional<Fork> ring = as_wrap_around(version, test))
      offer(*ring);
  };
  for (gimple *statement : body_.statements()) {
    if (!version.remains.needed.contains(statement) || statement == subject_.counter->branch)
      continue;
    if (const std::optional<Test> test = test_of(statement);
        test && subject_.conditionals.is_conditional(statement))
      offer_test(*test);
    // GCC has moved the invariant parts of `a || b` out of the loop.
    for (tree name : names_used_by(statement))
      if (TREE_CODE(TREE_TYPE(name)) == BOOLEAN_TYPE && !body_.definition(name) &&
          version.outcome->resolve(name) == name && !test_of(statement) &&
          subject_.conditionals.reveals(name))
        offer_test({NE_EXPR, name, build_zero_cst(TREE_TYPE(name))});
  }
  return best;
}

void Planner::explore(Version version, bool has_moving_test) {
  if (!version.outcome->repeats() || leaves_ >= 2 * most_versions)
    return;
  assess(subject_, version);
  std::optional<Fork> fork =
      version.guards.size() < most_guards ? next_fork(version) : std::nullopt;
  // To unswitch doubles the code, so stop once the loop vectorizes.
  if (fork && !fork->moves && version.remains.may_vectorize && !version.guards.empty())
    fork.reset();
  if (fork) {
    for (const bool result : fork->results)
      explore(with(version, fork->test.giving(result)), has_moving_test || fork->moves);
    return;
  }

  ++leaves_;
  Evolution evolution = version.evolution();
  for (gimple *statement : body_.statements()) {
    tree result = gimple_get_lhs(statement);
    if (!version.remains.needed.contains(statement) || !result || TREE_CODE(result) != SSA_NAME)
      continue;
    const std::optional<Motion> motion = evolution.of(result);
    if (!motion || motion->periodic.empty())
      continue;
    if (!reveals(*motion) || !can_compute_ahead(*version.outcome, result)) {
      plan_.refusal = fmt::format("the source does not branch on what makes '{}' wrap, and may be "
                                  "meant to run in constant time",
                                  describe(result));
      return;
    }
    has_moving_test = true;
  }
  if (!has_moving_test && (!has_settled_ || version.guards.empty()))
    return;
  if (!pays(subject_, version))
    plan_.refusal = "too little is saved in a range of the index";
  else if (plan_.versions.size() < most_versions)
    plan_.versions.push_back(std::move(version));
}

} // namespace

Plan plan_ranges(const Subject &subject, bool has_settled) {
  if (!subject.counter || subject.body.loop()->inner)
    return {};
  return Planner(subject, has_settled).run();
}

} // namespace superopt::split
