#include "synth/fit.h"

#include <algorithm>

namespace superopt::synth {

std::optional<Interval> fit_interval(const Signature &values, unsigned width, FlagGoal goal) {
  // Measured from a number outside the interval, it cannot wrap.
  const Lane mask = lane_mask(width);
  const Lane origin = values[std::countr_zero(goal.clear)];
  const auto offset = [&](LaneSet lanes) {
    return (values[std::countr_zero(lanes)] - origin) & mask;
  };
  Lane low = mask;
  Lane high = 0;
  const auto widen = [&](LaneSet lanes) {
    low = std::min(low, offset(lanes));
    high = std::max(high, offset(lanes));
  };
  // Nearly all terms fail within a few lanes of each kind.
  LaneSet inside = goal.set;
  for (LaneSet outside = goal.clear; inside != 0 && outside != 0;
       inside &= inside - 1, outside &= outside - 1) {
    widen(inside);
    if (offset(outside) >= low && offset(outside) <= high)
      return std::nullopt;
  }
  for (; inside != 0; inside &= inside - 1)
    widen(inside);

  Lane last_before = 0;
  Lane last_free = mask;
  for (LaneSet outside = goal.clear; outside != 0; outside &= outside - 1) {
    const Lane at = offset(outside);
    if (at < low)
      last_before = std::max(last_before, at);
    else if (at > high)
      last_free = std::min(last_free, at - 1);
    else
      return std::nullopt;
  }
  return Interval{(origin + low) & mask, (origin + high + 1) & mask, low - last_before - 1,
                  last_free - high};
}

Lane roundest(Lane low, Lane slack, unsigned width) {
  const Lane mask = lane_mask(width);
  low &= mask;
  if (low == 0 || slack > mask - low)
    return 0;
  const Lane high = low + slack;
  return high & ~(std::bit_floor((low - 1) ^ high) - 1);
}

std::optional<BitPattern> fit_pattern(const Signature &values, unsigned width, FlagGoal goal) {
  const Lane model = values[std::countr_zero(goal.set)];
  Lane agreeing = lane_mask(width);
  for (LaneSet lanes = goal.set; lanes != 0 && agreeing != 0; lanes &= lanes - 1)
    agreeing &= ~(values[std::countr_zero(lanes)] ^ model);
  Lane telling = 0;
  for (LaneSet lanes = goal.clear; lanes != 0; lanes &= lanes - 1) {
    const Lane differing = (values[std::countr_zero(lanes)] ^ model) & agreeing;
    if (differing == 0)
      return std::nullopt;
    telling |= differing;
  }
  const Lane mask = shortest(telling, ~agreeing | telling, width);
  return BitPattern{mask, model & mask};
}

Lane shortest(Lane bits, Lane fixed, unsigned width) {
  const Lane mask = lane_mask(width);
  const Lane ones = bits & fixed & mask;
  const Lane zeros = ~bits & fixed & mask;
  if (ones == 0 || std::bit_width(ones) <= std::bit_width(zeros)) {
    // A run of low ones often has a short form of its own.
    const Lane run = ones == 0 ? 0 : lane_mask(unsigned(std::bit_width(ones)));
    return (run & zeros) == 0 && ones > 1 ? run : ones;
  }
  const Lane negative = ~zeros & mask;
  return std::bit_width(zeros) + 1 < std::bit_width(ones) ? negative : ones;
}

std::optional<Lane> fit_factor(const Signature &values, const WordGoal &goal) {
  if (((goal.values[0] * values[1] - goal.values[1] * values[0]) & goal.care[0] & goal.care[1]) !=
      0)
    return std::nullopt;
  std::size_t best = 0;
  for (std::size_t lane = 1; lane < signature_lanes; ++lane)
    if (std::countr_zero(values[lane] & goal.care[lane]) <
        std::countr_zero(values[best] & goal.care[best]))
      best = lane;
  if ((values[best] & goal.care[best]) == 0)
    return std::nullopt;
  const int zeros = std::countr_zero(values[best]);
  const auto factor = Lane((goal.values[best] >> zeros) * ir::inverse(values[best] >> zeros));
  return shortest(factor, goal.care[best] >> zeros, goal.width);
}

} // namespace superopt::synth
