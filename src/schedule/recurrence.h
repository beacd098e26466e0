// Finds the ring in which one iteration's effect on some variables is an affine map.
#pragma once

#include "schedule/ring.h"

namespace superopt::schedule {

struct Recurrence {
  Terms terms;
  std::vector<ir::Value> state; ///< Inputs of one width, which vary `with_state`.
  std::vector<ir::Value> first; ///< What they are before the loop.
  std::vector<ir::Value> next;  ///< What one iteration makes of them.
  /// Floating point stands here as 64-bit integers: both obey the laws that are used.
  bool is_real = false;
  /// Whether the rest of the loop reads `next`, and whether it reads an earlier value of the chain.
  bool shows_next = false;
  bool shows_state = false;

  // Set by find_step().
  std::unique_ptr<Ring> ring;
  AffineMap step;
  std::vector<ir::Value> assumptions; ///< Bounds on the state.
  /// Whether they hold only once an iteration has reduced the state, and not from the start.
  bool needs_first_iteration = false;

  [[nodiscard]] bool is_observed() const { return shows_next || shows_state; }
};

/// Returns whether there is such a ring.
bool find_step(Recurrence &recurrence);

/// One bit: `step` gives what the source does, and the assumptions hold again.
ir::Value step_is_right(Recurrence &recurrence);

/// Whether the step is the same in every iteration.
bool is_autonomous(Recurrence &recurrence);

/// Whether it only adds to one variable, or only multiplies it. GCC can vectorize that.
bool is_reduction(Recurrence &recurrence);

} // namespace superopt::schedule
