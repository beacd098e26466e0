// Reads the current function's finished RTL. Valid from the pass "shorten" until after "final".
#pragma once

#include "plugin/passes/clones/family.h"

namespace superopt::clones {

/// The listing of `assembly`, which GCC printed for the current function.
Listing list_current_function(std::string_view assembly);

/// The listing of the current function's instructions, printed by GCC's own templates but without
/// the lasting effects of "final", so that the function can still be dropped.
///
/// A fork to run "final" costs as much as compiling a small function, and this nearly nothing.
/// Tables and the like appear only as a line that says that they exist. So where a function's
/// rehearsal equals what was later printed for it, that rehearsal is the whole of its code.
Listing rehearse();

/// Fills in all but the cost.
void measure(Measures &measures);

/// The registers that the current function changes, as "final" would record for -fipa-ra.
HARD_REG_SET clobbered_registers();

} // namespace superopt::clones
