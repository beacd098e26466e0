// Goals of more than one bit.
#include "synth/fit.h"
#include "synth/search.h"

namespace superopt::synth {

using ir::Op;

namespace {

/// Whether `compute(lane)` meets the goal. Most terms fail in the pivot lane.
template <class Compute> bool meets(const WordGoal &goal, unsigned pivot, const Compute &compute) {
  if (((compute(pivot) ^ goal.values[pivot]) & goal.care[pivot]) != 0)
    return false;
  for (unsigned lane = 0; lane < signature_lanes; ++lane)
    if (((compute(lane) ^ goal.values[lane]) & goal.care[lane]) != 0)
      return false;
  return true;
}

/// A lane in which the goal says much: many bits matter, and they are mixed.
unsigned pivot_of(const WordGoal &goal) {
  unsigned best = 0;
  Lane best_changes = 0;
  for (unsigned lane = 0; lane < 8 || (best_changes == 0 && lane < signature_lanes); ++lane) {
    const Lane changes = (goal.values[lane] ^ goal.values[lane] << 1) & goal.care[lane];
    if (changes > best_changes) {
      best = lane;
      best_changes = changes;
    }
  }
  return best;
}

bool cares_for_all(const WordGoal &goal) {
  Lane common = ~Lane(0);
  for (const Lane care : goal.care)
    common &= care;
  return common == lane_mask(goal.width);
}

/// The bits that are wanted set in some lane, and those that are wanted clear in some lane.
std::pair<Lane, Lane> wanted_bits(const WordGoal &goal) {
  Lane ones = 0;
  Lane zeros = 0;
  for (unsigned lane = 0; lane < signature_lanes; ++lane) {
    ones |= goal.values[lane];
    zeros |= ~goal.values[lane] & goal.care[lane];
  }
  return {ones, zeros};
}

/// A new goal from `derive(lane)`, which gives the value and the care.
template <class Derive> WordGoal derived(unsigned width, const Derive &derive) {
  WordGoal goal; // NOLINT(cppcoreguidelines-pro-type-member-init): filled below, on a hot path.
  goal.width = width;
  for (unsigned lane = 0; lane < signature_lanes; ++lane) {
    const auto [value, care] = derive(lane);
    goal.care[lane] = care & lane_mask(width);
    goal.values[lane] = value & goal.care[lane];
  }
  return goal;
}

WordGoal within(const WordGoal &goal, Lane mask, unsigned width) {
  return derived(width,
                 [&](unsigned at) { return std::pair(goal.values[at], goal.care[at] & mask); });
}

/// Sums carry upwards, so they can be undone only where the bits that matter are the low ones.
bool cares_for_low_bits(const WordGoal &goal) {
  Lane gaps = 0;
  for (const Lane care : goal.care)
    gaps |= care & (care + 1);
  return gaps == 0;
}

/// The lanes in which `compute(lane)` meets the goal.
template <class Compute> LaneSet lanes_met(const WordGoal &goal, const Compute &compute) {
  LaneSet lanes = 0;
  for (unsigned lane = 0; lane < signature_lanes; ++lane)
    lanes |= LaneSet(((compute(lane) ^ goal.values[lane]) & goal.care[lane]) == 0) << lane;
  return lanes;
}

} // namespace

void Search::solve(const WordGoal &goal, const Hole &hole) {
  if (!affords(hole, 0))
    return;
  steps_ += 2;
  match(goal, hole);
  if (&hole.operand == &candidate_ || hole.operations > 0)
    peel_conversion(goal, hole);
  if (hole.operations == 0 || !affords(hole, instruction))
    return;
  peel_constant(goal, hole);
  // With one operation left, the pool has all there is.
  if (hole.operations == 1)
    return;
  for (unsigned level = 0; level <= 1 && level + 2 <= hole.operations; ++level)
    for (const Entry *entry : pool_.entries(goal.width, level))
      peel_term(goal, hole, *entry);
  if (hints_.selects && costs_.allows(Op::select, goal.width))
    peel_select(goal, hole);
}

/// Looks for a term of the pool, alone or with a constant.
void Search::match(const WordGoal &goal, const Hole &hole) {
  const unsigned pivot = pivot_of(goal);
  if (cares_for_all(goal)) {
    if (const Entry *entry = pool_.find(goal.values, goal.width))
      offer(hole, use(entry->term), entry->cost);
  } else {
    for (unsigned level = 0; level <= std::min(hole.operations, 1U); ++level) {
      const Pool::Entries &entries = pool_.entries(goal.width, level);
      steps_ += entries.size() / 8;
      for (const Entry *entry : entries)
        if (meets(goal, pivot, [&](unsigned at) { return entry->values[at]; }))
          offer(hole, use(entry->term), entry->cost);
    }
  }
  // Going through the largest terms pays only for the whole goal.
  const unsigned levels = std::min(hole.operations, hole.spent == 0 ? 3U : 2U);
  for (unsigned level = 0; level < levels; ++level)
    for (const Entry *entry : pool_.entries(goal.width, level))
      if (hole.spent + entry->cost + instruction < limit_)
        fit_constants(goal, hole, *entry, pivot);
}

void Search::fit_constants(const WordGoal &goal, const Hole &hole, const Entry &entry,
                           unsigned pivot) {
  ++steps_;
  const unsigned width = goal.width;
  const Signature &t = entry.values;
  const Lane wanted = goal.values[pivot];
  const Lane care = goal.care[pivot];
  // A constant's bits above all that matter are free.
  const Lane reach = lane_mask(std::max(1U, unsigned(std::bit_width(care | goal.care[pivot ^ 1]))));
  const auto try_with = [&](Op op, Lane bits, const auto &compute, bool swapped = false) {
    if (meets(goal, pivot ^ 1, compute))
      offer(hole, op, use(entry.term),
            info(op).shape == ir::Shape::shift ? bits : shortest(bits, reach, width), entry.cost,
            swapped);
  };
  Lane addend = wanted - t[pivot];
  // Where low bits do not matter, the pivot gives only a lower bound, and other lanes raise it.
  if (const Lane slack = (care & -care) - 1; slack != 0 && care != 0)
    for (unsigned at = 0; at < signature_lanes; ++at) {
      const Lane short_by = (goal.values[at] - t[at] - addend) & (care | slack);
      if (short_by <= slack)
        addend += short_by;
      else if ((-short_by & (care | slack)) > slack)
        break;
    }
  try_with(Op::add, addend, [&](unsigned at) { return t[at] + addend; });
  const Lane minuend = wanted + t[pivot];
  try_with(
      Op::sub, minuend, [&](unsigned at) { return minuend - t[at]; }, true);
  const Lane flipped = wanted ^ t[pivot];
  try_with(Op::bit_xor, flipped, [&](unsigned at) { return t[at] ^ flipped; });
  if (wanted == 0 || t[pivot] == 0)
    return;
  if (const std::optional<Lane> factor =
          hints_.multiplies || entry.operations == 0 ? fit_factor(t, goal) : std::nullopt;
      factor && !std::has_single_bit(*factor))
    try_with(Op::mul, *factor, [&](unsigned at) { return t[at] * *factor; });

  // A shift's count follows from where the outermost bits went.
  const auto try_shift = [&](Op op, int count, const auto &compute) {
    if (count > 0 && count < int(width))
      try_with(op, Lane(count), [&](unsigned at) { return compute(t[at], count); });
  };
  const auto sign_copies = [&](Lane bits) {
    const Lane extended = sign_extended(bits, width);
    return std::countl_zero(extended ^ Lane(std::int64_t(extended) >> 63));
  };
  try_shift(Op::shl, std::countr_zero(wanted) - std::countr_zero(t[pivot]),
            [](Lane x, int count) { return x << count; });
  try_shift(Op::lshr, std::countl_zero(wanted) - std::countl_zero(t[pivot]),
            [](Lane x, int count) { return x >> count; });
  try_shift(Op::ashr, sign_copies(wanted) - sign_copies(t[pivot]), [&](Lane x, int count) {
    return Lane(std::int64_t(sign_extended(x, width)) >> count);
  });
  if (entry.operations == 0 && std::popcount(wanted) == std::popcount(t[pivot]))
    for (int count = 1; count < int(width); ++count)
      try_shift(Op::rotl, count, [&](Lane x, int by) { return x << by | x >> (width - by); });
}

/// Tries the goal as the extension of a narrower one, or as part of a wider one.
void Search::peel_conversion(const WordGoal &goal, const Hole &hole) {
  const unsigned width = goal.width;
  const auto [ones, zeros] = wanted_bits(goal);
  const bool is_whole = &hole.operand == &candidate_;
  for (const unsigned narrow : {1U, 8U, 16U, 32U}) {
    if (narrow >= width)
      break;
    const Lane low = lane_mask(narrow);
    const bool fits_unsigned = (ones & ~low) == 0;
    const auto extended = [&](unsigned at) { return sign_extended(goal.values[at], narrow); };
    if (((ones | zeros) & ~low) == 0 ? narrow > 1 : !fits_unsigned && !meets(goal, 0, extended))
      continue;
    Term extension{fits_unsigned ? Op::zext : Op::sext, width};
    if (narrow == 1) {
      FlagGoal flag{0, 0};
      for (unsigned lane = 0; lane < signature_lanes; ++lane)
        (goal.values[lane] != 0 ? flag.set : flag.clear) |= LaneSet(goal.care[lane] != 0) << lane;
      solve(flag, open(hole, extension, 0, 0, costs_.flag_extension));
      continue;
    }
    const unsigned cost = costs_.of(extension.op, width) / 2;
    if (is_whole && !pool_.entries(narrow, 0).empty())
      solve(within(goal, low, narrow), open(hole, extension, 0, 0, cost));
    if (hole.operations > 0 && !fits_unsigned) {
      Term cut{Op::trunc, narrow};
      solve(within(goal, low, width), open(open(hole, extension, 0, 1, cost), cut, 0, 0, 0));
    }
    break;
  }
  if (!is_whole)
    return;
  for (const Pool::Group &group : pool_.groups())
    if (group.width > width) {
      Term cut{Op::trunc, width};
      solve(within(goal, ~Lane(0), group.width), open(hole, cut, 0, 0, 0));
    }
}

/// Tries the operations whose constant follows from the goal alone, and those with no operand.
void Search::peel_constant(const WordGoal &goal, const Hole &hole) {
  const unsigned width = goal.width;
  const Lane mask = lane_mask(width);
  const auto [ones, zeros] = wanted_bits(goal);
  const auto with = [&](Op op, Lane bits, const auto &derive) {
    const unsigned cost = arity(op) == 1 ? costs_.of(op, width) : costs_.of(op, width, bits & mask);
    if (!costs_.allows(op, width) || !affords(hole, cost))
      return;
    Term term{op, width, {Operand{}, constant(bits, width)}};
    solve(derived(width, derive), open(hole, term, 0, 1, cost));
  };
  const Signature &values = goal.values;
  const Signature &care = goal.care;

  if (const Lane always_clear = zeros & ~ones; always_clear != 0) {
    const Lane kept = shortest(ones, ones | zeros, width);
    with(Op::bit_and, kept, [&](unsigned at) { return std::pair(values[at], care[at] & kept); });
  }
  if (const Lane always_set = ones & ~zeros; always_set != 0)
    with(Op::bit_or, always_set,
         [&](unsigned at) { return std::pair(values[at], care[at] & ~always_set); });
  // The rest, on a term of the pool, is found by match().
  if (hole.operations < 2 || ones == 0)
    return;

  if (const int count = std::countr_zero(ones); count > 0)
    with(Op::shl, count,
         [&](unsigned at) { return std::pair(values[at] >> count, care[at] >> count); });
  if (const int count = int(width) - int(std::bit_width(ones)); count > 0)
    with(Op::lshr, count,
         [&](unsigned at) { return std::pair(values[at] << count, care[at] << count); });
  with(Op::bit_not, 0, [&](unsigned at) { return std::pair(~values[at], care[at]); });
  if (!cares_for_low_bits(goal))
    return;
  with(Op::neg, 0, [&](unsigned at) { return std::pair(-values[at], care[at]); });
  if (hole.operations > 2)
    for (const Lane addend : hints_.addends)
      with(Op::add, addend, [&](unsigned at) { return std::pair(values[at] - addend, care[at]); });
}

/// Tries the goal as an operation on `entry` and something else.
void Search::peel_term(const WordGoal &goal, const Hole &hole, const Entry &entry) {
  const unsigned width = goal.width;
  if (!affords(hole, entry.cost + 2 * instruction))
    return;
  const Signature &values = goal.values;
  const Signature &care = goal.care;
  const Signature &u = entry.values;
  // A term of one operation on each side is a mere look-up, which keeps their number affordable.
  const bool looks_up = entry.operations + 2 == hole.operations && entry.operations > 0;
  const auto with = [&](Op op, unsigned side, const auto &derive) {
    if (!costs_.allows(op, width))
      return;
    Term term{op, width, {use(entry.term), use(entry.term)}};
    const Hole rest =
        open(hole, term, side, entry.operations + 1, entry.cost + costs_.of(op, width));
    const WordGoal part = derived(width, derive);
    if (!looks_up || !cares_for_all(part)) {
      solve(part, rest);
      return;
    }
    steps_ += 2;
    if (const Entry *other = pool_.find(part.values, width))
      offer(rest, use(other->term), other->cost);
  };

  if (meets(goal, 0, [&](unsigned at) { return values[at] & u[at]; }))
    with(Op::bit_and, 1, [&](unsigned at) { return std::pair(values[at], care[at] & u[at]); });
  if (meets(goal, 0, [&](unsigned at) { return values[at] | u[at]; }))
    with(Op::bit_or, 1, [&](unsigned at) { return std::pair(values[at], care[at] & ~u[at]); });
  if (looks_up && !cares_for_all(goal))
    return;
  with(Op::bit_xor, 1, [&](unsigned at) { return std::pair(values[at] ^ u[at], care[at]); });
  if (!cares_for_low_bits(goal))
    return;
  with(Op::add, 1, [&](unsigned at) { return std::pair(values[at] - u[at], care[at]); });
  with(Op::sub, 1, [&](unsigned at) { return std::pair(u[at] - values[at], care[at]); });
  if (!looks_up)
    with(Op::sub, 0, [&](unsigned at) { return std::pair(values[at] + u[at], care[at]); });
}

/// Tries the goal as a choice between two terms that each meet it in some lanes.
void Search::peel_select(const WordGoal &goal, const Hole &hole) {
  struct Arm {
    Operand operand;
    unsigned operations;
    unsigned cost;
    LaneSet lanes;
  };
  const unsigned select_cost = costs_.of(Op::select, goal.width);
  if (!affords(hole, select_cost + instruction))
    return;
  std::vector<Arm> arms;
  LaneSet seen = 0;
  for (unsigned lane = 0; lane < signature_lanes; ++lane) {
    if ((seen >> lane & 1) != 0 || goal.care[lane] == 0)
      continue;
    const LaneSet lanes = lanes_met(goal, [&](unsigned) { return goal.values[lane]; });
    seen |= lanes;
    if (std::popcount(lanes) > 2)
      arms.push_back({constant(goal.values[lane], goal.width), 0, instruction, lanes});
  }
  for (const Entry *leaf : pool_.entries(goal.width, 0))
    arms.push_back({use(leaf->term), 0, leaf->cost,
                    lanes_met(goal, [&](unsigned at) { return leaf->values[at]; })});
  steps_ += arms.size() + signature_lanes;

  const auto choose = [&](const Arm &first, const Arm &second) {
    Term select{Op::select, goal.width, {Operand{}, first.operand, second.operand}};
    solve(FlagGoal{~second.lanes, ~first.lanes},
          open(hole, select, 0, 1 + second.operations, select_cost + first.cost + second.cost));
  };
  for (std::size_t index = 0; index < arms.size(); ++index) {
    const Arm &arm = arms[index];
    if (std::popcount(arm.lanes) <= 2 || arm.lanes == all_lanes)
      continue;
    for (std::size_t other = 0; other < index; ++other)
      if ((arm.lanes | arms[other].lanes) == all_lanes)
        choose(arm, arms[other]);
    if (hole.operations < 3)
      continue;
    const auto first_unmet = unsigned(std::countr_one(arm.lanes));
    steps_ += pool_.entries(goal.width, 1).size() / 8;
    for (const Entry *entry : pool_.entries(goal.width, 1)) {
      if (((entry->values[first_unmet] ^ goal.values[first_unmet]) & goal.care[first_unmet]) != 0)
        continue;
      const LaneSet lanes = lanes_met(goal, [&](unsigned at) { return entry->values[at]; });
      if ((arm.lanes | lanes) == all_lanes)
        choose(arm, {use(entry->term), 1, entry->cost, lanes});
    }
  }
}

} // namespace superopt::synth
