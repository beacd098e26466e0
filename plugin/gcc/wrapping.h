// For expressions that are computed earlier than in the source.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

/// A copy of an expression of GENERIC in which signed arithmetic wraps. A guard that it has left
/// behind may be all that kept it from overflowing, and GCC would draw conclusions from its
/// running.
tree made_to_wrap(tree expression);

/// Keeps in range the count of each shift that `value` is computed from. GCC hoists a shift above
/// the guard of its count, yet takes the count to be in range. It could then drop a new test that
/// `value` is not zero.
void limit_shift_counts(tree value);

} // namespace superopt
