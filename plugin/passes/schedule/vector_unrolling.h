#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::schedule {

void register_vector_unrolling();

/// Has the vector loop inside `outer` unrolled completely, if that is not much code.
void unroll_once_vectorized(class loop *outer);

} // namespace superopt::schedule
