// Keeps a loop that sets a flag quick to vectorize when it runs in blocks.
#pragma once

#include "plugin/gcc/loop_body.h"

namespace superopt::split {

/// Turns `f = c ? 1 : f` into `f |= c ? 1 : 0`, and likewise with `&` for a flag that is cleared.
/// GCC has quick vector code for the first only if it knows the flag's value on entry, which in a
/// block it does not. Call it once the dispatcher is in place.
void accumulate_flags(const LoopBody &body);

} // namespace superopt::split
