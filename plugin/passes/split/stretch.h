// Computes, before a loop, how many iterations it may run without anything changing course.
#pragma once

#include "plugin/passes/split/plan.h"
#include "plugin/passes/split/start.h"

namespace superopt::split {

/// The length of a stretch, as the number of iterations after its first. It is a 64-bit unsigned
/// value that each limit can only lower. Too low a length is always safe: the loop's own test is
/// made after each stretch, and sends control back for another.
class Stretch {
public:
  /// As far as the iteration in which the loop's own test may end it.
  Stretch(Start &start, const Outcome &outcome, const Counter &counter);

  void limit_to(tree most_repeats);
  /// No further than the motion stays even.
  void limit_by(const Motion &motion);
  /// No further than the comparison keeps its result, provided that neither side wraps.
  void limit_by(const Chase &chase);

  [[nodiscard]] tree repeats() const { return repeats_; }
  /// Whether it may end before the loop does.
  [[nodiscard]] bool is_limited() const { return is_limited_; }

private:
  tree steps_within(tree room, std::int64_t step);
  tree room_before_wrap(const Mover &mover);
  tree room_in_period(const Mover &mover);

  Start &start_;
  const Prelude &prelude_;
  const LoopBody &body_;
  tree repeats_;
  bool is_limited_ = false;
  Motion covered_;
};

/// A boolean that is quick to compute, and true only if the loop makes fewer than `iterations`.
tree emit_is_short(Start &start, const Counter &counter, unsigned iterations);

} // namespace superopt::split
