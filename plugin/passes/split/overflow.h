// Which of a loop's signed operations can be trusted not to overflow.
#pragma once

#include "plugin/gcc/lift.h"
#include "plugin/gcc/loop_body.h"

namespace superopt::split {

/// GCC drops a guard that a later test implies, as in `n != 0 && n > (unsigned)(y * 3)`, and relies
/// on the arithmetic wrapping. So only the updates of the state are taken not to overflow, and of
/// those not one that such a test may discard.
Liberties liberties_in(const LoopBody &body);

} // namespace superopt::split
