// Which signed operations can be trusted not to overflow, this late in the pipeline.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::peephole {

/// GCC relies on signed operations wrapping: in those that it hoists above a guard, and in those
/// that it makes up to reduce strength or to end a recursion. Neither can be told from the
/// source's own, unless the operands come from outside and the result is only tested.
bool may_wrap(gassign *assignment);

} // namespace superopt::peephole
