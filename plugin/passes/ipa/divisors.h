// Computes the reciprocal of a loop's divisor once.
//
//   for (i = 0; i < n; i++)        if (n > 12) {
//     s += a[i] / d;         =>      m, c, k = reciprocal of d;
//                                    for (i = 0; i < n; i++) s += (a[i] * m + c) >> k;
//                                  } else the loop as it was
//
// The divisor must be invariant (invariant.h), and the result is then exact (reciprocal.h). The one
// new branch depends on the loop's count, or on addresses that the loop uses.
//
// It declines loops that are cold, that may well stop before the reciprocal has paid for itself, or
// that seldom divide.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::ipa {

/// Runs among GCC's loop passes. Returns TODO_* flags.
unsigned invert_divisors(function *fn);

} // namespace superopt::ipa
