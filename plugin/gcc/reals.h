// Where a target's floating-point results depend on more than the order of operations.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

/// Whether values keep extra bits in registers, as in the x87's, and lose them when stored.
bool has_excess_precision();

/// Whether `statement` is a product that GCC may fuse, where the user has not waived exactness.
bool may_contract(const gimple *statement);

/// Whether `statement` is a call for which the vectorizer may take another routine, such as
/// libmvec's, with its own rounding. Fortran offers those though the user has not waived exactness.
bool may_round_as_vector(const gimple *statement);

} // namespace superopt
