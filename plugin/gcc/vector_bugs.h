// Loops for which some releases of GCC's vectorizer make wrong code or crash.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

/// Whether the loop's statements alone show such a shape. This can be asked amid a change.
bool shows_vector_bug(const class loop *loop);

/// Also looks at how addresses and counters move, which needs scalar evolutions.
bool meets_vector_bug(class loop *loop);

} // namespace superopt
