// Which signed operations can be trusted not to overflow, this late in the pipeline.
#pragma once

#include "plugin/passes/peephole/dying.h"

namespace superopt::peephole {

/// GCC relies on signed operations wrapping: in those that it hoists above a guard, and in those
/// that it makes up to reduce strength or to end a recursion. Neither can be told from the
/// source's own, unless the operands come from outside and the result is only tested. Even
/// that test may run ahead of a call that guards it. So an overflow may change the site's answer
/// only as that test's own, and says nothing of the code behind it.
bool may_wrap(gassign *assignment, const Site &site, const Dying &dying);

} // namespace superopt::peephole
