#include "plugin/passes/split/stretch.h"

namespace superopt::split {
namespace {

tree gap_of(Start &start, const Chase &chase) {
  tree left = start.value(chase.left.value);
  return start.prelude().make(MINUS_EXPR, unsigned_type_of(left), start.value(chase.right.value),
                              left);
}

} // namespace

tree emit_is_short(Start &start, const Counter &counter, unsigned iterations) {
  const Chase &chase = counter.goes_on;
  tree gap = gap_of(start, chase);
  const ir::Bits room = ir::Bits(iterations - 2) * (chase.left.step - chase.right.step);
  return start.prelude().test(
      LE_EXPR, gap, size_int(std::min(room, ir::all_ones(TYPE_PRECISION(TREE_TYPE(gap))))));
}

Stretch::Stretch(Start &start, const Outcome &outcome, const Counter &counter)
    : start_(start), prelude_(start.prelude()), body_(outcome.body()) {
  const Chase &chase = counter.goes_on;
  tree gap = gap_of(start, chase);
  const std::int64_t rate = chase.left.step - chase.right.step;
  tree zero = build_zero_cst(uint64_type_node);
  // The sides close in on each other, so neither wraps while the test holds.
  if (rate == 1 && chase.code != LE_EXPR) {
    repeats_ = prelude_.convert(uint64_type_node, gap);
  } else {
    tree room = chase.code == LE_EXPR ? gap : prelude_.make(MINUS_EXPR, gap, 1);
    repeats_ = prelude_.make(PLUS_EXPR, steps_within(room, rate), 1);
  }
  if (rate != 1 || chase.code != NE_EXPR)
    repeats_ = prelude_.select(start.comparison({chase.code, chase.left.value, chase.right.value}),
                               repeats_, zero);
  Evolution evolution(outcome);
  limit_by(*evolution.of(chase.left.value));
  limit_by(*evolution.of(chase.right.value));
}

void Stretch::limit_to(tree most_repeats) {
  repeats_ = prelude_.make(MIN_EXPR, repeats_, most_repeats);
  is_limited_ = true;
}

void Stretch::limit_by(const Motion &motion) {
  for (const Mover &mover : motion.unwrapped)
    if (std::ranges::count(covered_.unwrapped, mover.value, &Mover::value) == 0)
      limit_to(steps_within(room_before_wrap(mover), mover.step));
  for (const Mover &mover : motion.periodic)
    if (std::ranges::count(covered_.periodic, mover.value, &Mover::value) == 0)
      limit_to(steps_within(room_in_period(mover), mover.step));
  covered_.rely_on(motion);
}

void Stretch::limit_by(const Chase &chase) {
  const std::int64_t rate = chase.left.step - chase.right.step;
  if (rate == 0)
    return;
  // Once the left side is past, nothing more changes, and whatever these wrap to is safe.
  tree until_past = gap_of(start_, chase);
  tree until_level = prelude_.make(MINUS_EXPR, until_past, 1);
  if (chase.code != LT_EXPR && chase.code != GE_EXPR)
    limit_to(steps_within(until_past, rate));
  if (chase.code != LE_EXPR && chase.code != GT_EXPR)
    limit_to(steps_within(until_level, rate));
}

tree Stretch::steps_within(tree room, std::int64_t step) {
  return prelude_.make(TRUNC_DIV_EXPR, prelude_.convert(uint64_type_node, room), std::abs(step));
}

tree Stretch::room_before_wrap(const Mover &mover) {
  tree value = start_.value(mover.value);
  tree type = unsigned_type_of(value);
  const signop sign = POINTER_TYPE_P(TREE_TYPE(value)) ? UNSIGNED : TYPE_SIGN(TREE_TYPE(value));
  const unsigned precision = TYPE_PRECISION(type);
  return mover.step > 0
             ? prelude_.make(MINUS_EXPR, type,
                             wide_int_to_tree(type, wi::max_value(precision, sign)), value)
             : prelude_.make(MINUS_EXPR, type, value,
                             wide_int_to_tree(type, wi::min_value(precision, sign)));
}

tree Stretch::room_in_period(const Mover &mover) {
  const Operation operation = operation_of(body_, mover.value);
  auto [moving, bound, unused] = operation.operand;
  if (operation.code == BIT_AND_EXPR && body_.is_invariant(moving))
    std::swap(moving, bound);
  tree type = unsigned_type_of(mover.value);
  moving = start_.value(moving);
  bound = start_.value(bound);
  tree position = prelude_.convert(type, start_.value(mover.value));
  tree last = prelude_.convert(type, bound);
  if (operation.code == BIT_AND_EXPR) {
    // Within the mask's lowest run of ones, nothing carries into the other bits.
    last = prelude_.make(BIT_AND_EXPR, last,
                         prelude_.unary(BIT_NOT_EXPR, type, prelude_.make(PLUS_EXPR, last, 1)));
    position = prelude_.make(BIT_AND_EXPR, position, last);
  } else {
    last = prelude_.make(MINUS_EXPR, last, 1);
  }
  tree room = mover.step > 0 ? prelude_.make(MINUS_EXPR, last, position) : position;
  if (operation.code == BIT_AND_EXPR)
    return room;
  tree is_ordinary = prelude_.test(GT_EXPR, bound, integer_zero_node);
  is_ordinary =
      prelude_.make(BIT_AND_EXPR, is_ordinary, prelude_.test(GE_EXPR, moving, integer_zero_node));
  return prelude_.select(is_ordinary, room, integer_zero_node);
}

} // namespace superopt::split
