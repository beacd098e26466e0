// Goals of one bit.
#include "synth/fit.h"
#include "synth/search.h"

namespace superopt::synth {

using ir::Op;

void Search::solve(FlagGoal goal, const Hole &hole) {
  if (goal.set == 0 || goal.clear == 0 || !affords(hole, 0))
    return;
  for (unsigned level = 0; level <= std::min(hole.operations, 1U); ++level) {
    for (const Entry *entry : pool_.entries(1, level)) {
      if (goal.met_by(entry->truth)) {
        offer(hole, use(entry->term), entry->cost);
      } else if (goal.met_by(~entry->truth) && !is_comparison(entry->term.op)) {
        const Term negation{Op::bit_not, 1, {use(entry->term)}};
        offer(hole, use(negation), entry->cost);
      }
    }
    steps_ += pool_.entries(1, level).size() / 16;
  }
  if (hole.operations == 0)
    return;

  for (const Pool::Group &group : pool_.groups()) {
    if (group.width == 1)
      continue;
    for (unsigned level = 0; level < std::min(hole.operations, 3U); ++level)
      for (const Entry *entry : group.by_operations[level]) {
        if (!affords(hole, entry->cost))
          continue;
        fit_test(goal, hole, *entry);
        if (level == 0)
          continue;
        for (const Entry *leaf : group.by_operations[0])
          fit_comparison(goal, hole, *entry, *leaf);
      }
  }
  for (unsigned level = 0; level <= 1 && level + 1 <= hole.operations; ++level)
    for (const Entry *entry : pool_.entries(1, level))
      peel_logic(goal, hole, *entry);
}

/// Tries the tests of one term against constants.
void Search::fit_test(FlagGoal goal, const Hole &hole, const Entry &entry) {
  ++steps_;
  const unsigned width = entry.term.width;
  const Lane mask = lane_mask(width);
  const Operand tested = use(entry.term);
  const bool has_room_for_two = entry.operations + 2 <= hole.operations;

  if (const std::optional<Interval> fit = fit_interval(entry.values, width, goal)) {
    const auto may_start_at = [&](Lane at) {
      return ((fit->start - at) & mask) <= fit->start_slack;
    };
    const auto may_end_at = [&](Lane at) { return ((at - fit->end) & mask) <= fit->end_slack; };
    const Lane start = roundest(fit->start - fit->start_slack, fit->start_slack, width);
    const Lane end = roundest(fit->end, fit->end_slack, width);
    const auto sign = Lane(ir::sign_bit(width));
    const Lane outsider = entry.values[std::countr_zero(goal.clear)];
    if (((fit->end - fit->start) & mask) == 1)
      offer(hole, Op::eq, tested, fit->start, entry.cost);
    else if (may_end_at(outsider) && may_start_at(outsider + 1))
      offer(hole, Op::ne, tested, outsider, entry.cost);
    else if (may_start_at(0) || may_start_at(sign))
      offer(hole, may_start_at(0) ? Op::ule : Op::sle, tested, end - 1, entry.cost);
    else if (may_end_at(0) || may_end_at(sign))
      offer(hole, may_end_at(0) ? Op::ult : Op::slt, tested, start - 1, entry.cost, true);
    else if (has_room_for_two) {
      // Either the interval or the gap around it can be moved to zero. Take the shorter.
      const bool by_gap = ((start - end) & mask) < ((end - start) & mask);
      const Lane from = by_gap ? end : start;
      const Term moved{Op::add, width, {tested, constant(-from, width)}};
      offer(hole, by_gap ? Op::ult : Op::ule, use(moved), (by_gap ? start : end) - from - 1,
            entry.cost + costs_.of(Op::add, width, -from & mask), by_gap);
    }
  }

  // Testing bits against zero is one instruction, and so counts as one operation.
  if (entry.operations == 2)
    return;
  for (const Op op : {Op::eq, Op::ne})
    if (const auto fit = fit_pattern(entry.values, width, op == Op::eq ? goal : goal.negated())) {
      const Term masked{Op::bit_and, width, {tested, constant(fit->mask, width)}};
      if (fit->mask != mask && (has_room_for_two || fit->bits == 0))
        offer(hole, op, use(masked), fit->bits,
              entry.cost + costs_.of(Op::bit_and, width, fit->mask));
    }
}

void Search::fit_comparison(FlagGoal goal, const Hole &hole, const Entry &a, const Entry &b) {
  const unsigned width = a.term.width;
  const unsigned cost = a.cost + b.cost + costs_.of(Op::ult, width);
  if (hole.spent + cost >= limit_)
    return;
  struct Relation {
    Op op;
    bool swapped;
  };
  // Relation n + 5 is the negation of relation n.
  static constexpr std::array<Relation, 10> relations = {{{Op::eq, false},
                                                          {Op::ult, false},
                                                          {Op::ult, true},
                                                          {Op::slt, false},
                                                          {Op::slt, true},
                                                          {Op::ne, false},
                                                          {Op::ule, true},
                                                          {Op::ule, false},
                                                          {Op::sle, true},
                                                          {Op::sle, false}}};
  const auto sign = Lane(ir::sign_bit(width));
  unsigned possible = (1U << relations.size()) - 1;
  for (LaneSet lanes = goal.set | goal.clear; lanes != 0 && possible != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    const Lane x = a.values[lane];
    const Lane y = b.values[lane];
    const unsigned holding = unsigned(x == y) | unsigned(x < y) << 1 | unsigned(x > y) << 2 |
                             unsigned((x ^ sign) < (y ^ sign)) << 3 |
                             unsigned((x ^ sign) > (y ^ sign)) << 4;
    const unsigned with_negations = holding | (holding ^ 31) << 5;
    possible &= (goal.set >> lane & 1) != 0 ? with_negations : ~with_negations;
  }
  ++steps_;
  if (possible == 0)
    return;
  const auto [op, swapped] = relations[std::countr_zero(possible)];
  const Term comparison{op, 1, {use((swapped ? b : a).term), use((swapped ? a : b).term)}};
  if (costs_.allows(op, width))
    offer(hole, use(comparison), cost);
}

/// Tries the goal as `entry` and, or, or xor something else.
void Search::peel_logic(FlagGoal goal, const Hole &hole, const Entry &entry) {
  const unsigned operations = entry.operations + 1;
  const unsigned cost =
      entry.cost + costs_.of(Op::bit_and, 1) +
      (entry.operations > 0 && !costs_.feeds_branch ? 2U * costs_.flag_to_register : 0);
  if (!affords(hole, cost))
    return;
  const auto with = [&](Op op, FlagGoal rest) {
    Term term{op, 1, {use(entry.term)}};
    solve(rest, open(hole, term, 1, operations, cost));
  };
  const LaneSet truth = entry.truth;
  if ((goal.set & ~truth) == 0 && (goal.clear & ~truth) != 0)
    with(Op::bit_and, {goal.set, goal.clear & truth});
  else if ((goal.clear & truth) == 0 && (goal.set & truth) != 0)
    with(Op::bit_or, {goal.set & ~truth, goal.clear});
  else if (entry.operations == 0)
    with(Op::bit_xor,
         {(goal.set & ~truth) | (goal.clear & truth), (goal.clear & ~truth) | (goal.set & truth)});
}

} // namespace superopt::synth
