// Where a target's floating-point results depend on more than the order of operations.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

/// Whether values keep extra bits in registers, as in the x87's, and lose them when stored.
bool has_excess_precision();

/// For a REAL_CST. With flush-to-zero it equals zero and every other denormal.
bool is_denormal(tree value);

/// Whether the library need not round the function correctly, as GCC does for constants.
bool is_inexact(tree decl);

/// Whether `statement` multiplies or divides complex numbers. For constants GCC rounds only once.
bool is_complex_product(gimple *statement);

/// Whether `statement` is a product that GCC may fuse, where the user has not waived exactness.
bool may_contract(const gimple *statement);

/// Whether `statement` is a call for which the vectorizer may take another routine, such as
/// libmvec's, with its own rounding. Fortran offers those though the user has not waived exactness.
bool may_round_as_vector(const gimple *statement);

/// Whether `statement` is a test such as `isless` or `isfinite`, for which x86's vectors and
/// selects take an instruction that raises an exception on a quiet NaN.
bool may_signal_as_vector(gimple *statement);

/// Whether `statement` may raise a floating-point exception in a vector loop where it raises none
/// in a scalar one. GCC compares, converts to integers and calls math functions in lanes that skip
/// those steps.
bool may_raise_as_vector(gimple *statement);

} // namespace superopt
