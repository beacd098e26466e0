// Specializes code for the likely values of globals and fields, behind a test.
//
//   static int taps;                      if (taps == 4)
//   void init() { taps = 4; }               for (i...) for (j = 0; j < 4; j++) ...
//   for (i...)                     =>     else
//     for (j = 0; j < taps; j++) ...        the loops as they were
//
// The test makes it right whatever the guess (likely.h) was. A value that the loop itself loads
// must be safe to load before it, and the alias oracle or an overlap test must show that the loop
// leaves it alone.
//
// It declines cold code, and values that save little: only divisors, branches, short counts,
// strides and the like count (gain.h). Nor does it test what may be a secret (exposure.h).
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::ipa {

/// Versions loops. Runs among GCC's loop passes, or just before one that brings loops into normal
/// form. Only among them can it test for overlap.
unsigned guard_loops(function *fn);
bool has_guarded_loop(function *fn);

/// Turns each remaining `x / d` into `d == 7 ? x / 7 : x / d`.
unsigned guard_divisions(function *fn);

} // namespace superopt::ipa
