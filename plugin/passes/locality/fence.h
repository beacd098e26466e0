// Keeps GCC's own passes for nests away from a new one, and lets its vectorizer in.
//
// They would jam it a second time, which doubles its size, and turn its short loops over buffers
// into `rep stos` and `rep movs`, which are slow to start. None touches a loop with a side effect.
// So each innermost loop holds an empty volatile asm until they have run.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::locality {

void register_fences();

gimple *new_fence();

} // namespace superopt::locality
