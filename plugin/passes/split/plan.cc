#include "plugin/passes/split/plan.h"

#include "plugin/passes/split/remains.h"
#include "plugin/passes/split/start.h"

namespace superopt::split {
namespace {

std::optional<Counter> find_counter(const Outcome &plain) {
  const basic_block latch = plain.body().loop()->latch;
  if (!single_pred_p(latch) || !statements_of(latch).empty() || get_virtual_phi(latch))
    return std::nullopt;
  const basic_block bottom = single_pred(latch);
  auto *branch = safe_dyn_cast<gcond *>(last_real_statement(bottom));
  if (!branch || bottom->loop_father != latch->loop_father ||
      !loop_exits_from_bb_p(bottom->loop_father, bottom) || !test_of(branch))
    return std::nullopt;

  const Test test = test_of(branch)->giving(single_pred_edge(latch)->flags & EDGE_TRUE_VALUE);
  Evolution evolution(plain);
  std::array<Mover, 2> sides{{{test.left, 0}, {test.right, 0}}};
  for (Mover &side : sides) {
    const std::optional<Motion> motion = evolution.of(side.value);
    if (!motion || !is_known_ahead(plain, side.value))
      return std::nullopt;
    side.step = motion->step;
  }
  const Chase chase = chase_of(test.true_code(), sides[0], sides[1]);
  const bool closes_in = chase.left.step >= 0 && chase.right.step <= 0;
  if (chase.left.step == chase.right.step || !closes_in ||
      (chase.code != LT_EXPR && chase.code != LE_EXPR && chase.code != NE_EXPR))
    return std::nullopt;
  return Counter{branch, chase};
}

} // namespace

Chase chase_of(tree_code code, Mover left, Mover right) {
  return left.step >= right.step ? Chase{code, left, right}
                                 : Chase{swap_tree_comparison(code), right, left};
}

Subject::Subject(LoopBody loop_body)
    : body(std::move(loop_body)), secrets(body), plain(outcome_of({})) {
  counter = find_counter(*plain);
  if (counter && plain->is_decided(counter->branch))
    counter.reset();
  remains = remains_of(*this, {.outcome = plain});
}

std::vector<Test> Version::tests() const {
  std::vector<Test> all;
  std::ranges::transform(guards, std::back_inserter(all), &Guard::test);
  return all;
}

} // namespace superopt::split
