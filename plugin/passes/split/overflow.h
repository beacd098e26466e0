// Which of a loop's signed operations can be trusted not to overflow.
#pragma once

#include "plugin/gcc/lift.h"
#include "plugin/gcc/loop_body.h"

namespace superopt::split {

/// GCC drops a guard that a later test implies, as in `n != 0 && n > (unsigned)(y * 3)`, and relies
/// on the arithmetic wrapping. So only the updates of the state are taken not to overflow, and of
/// those not one that such a test may discard. An update that is the next state itself may be
/// computed for such a test in an iteration that then exits. So it may overflow wherever the test's
/// other side settles the result.
Liberties liberties_in(const LoopBody &body);

} // namespace superopt::split
