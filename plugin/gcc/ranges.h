// Tells in which functions GCC's recorded ranges may be wrong.
//
// GCC 12.1 and 12.2 turn `(b ? b : 1) > 7` into `b > 7`, and give `b` the range of the choice,
// which lacks zero (PR108166). Other ranges then follow from that one. GCC seldom acts on them, but
// a prover would.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

void register_ranges(const char *plugin_name);

/// For the current function.
bool ranges_are_trusted();

} // namespace superopt
