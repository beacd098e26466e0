// Tells where GCC's recorded ranges may be wrong. Other ranges follow from a wrong one. GCC seldom
// acts on them, but a prover would, and so does GCC once a division has become shifts and products.
//
//  - GCC 12.1 and 12.2 turn `(b ? b : 1) > 7` into `b > 7`, and give `b` the range of the choice,
//    which lacks zero (PR108166).
//  - A value gets the range that `__builtin_unreachable` promises where it is used. GCC may then
//    reuse it for an equal load or call, on a path with no such promise, or move a test of it
//    ahead of the loop that holds the promise.
//  - The range of a signed operation supposes that it does not overflow. Unswitching and loop
//    splitting branch on it ahead of a call that guards it.
//  - Before version 14, GCC may merge equal parts that it has split off behind different tests, and
//    keep the ranges of one (PR113907).
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

void register_ranges(const char *plugin_name);

/// For an SSA name of the current function.
bool range_is_trusted(tree name);

/// Whether GCC has moved a test ahead of a loop in the current function. The program may then
/// branch on a value that the source never reads.
bool has_early_test();

/// Drops the current function's ranges if they may be wrong, and keeps GCC from recording such a
/// one later. That can change the code, so it is only for a function that changes anyway.
void mend_ranges();

/// The same for every function whose own passes are still to come.
void mend_ranges_in_unit();

/// Call it before the loop's invariants get uses ahead of it. A promise within the loop need not
/// hold there, even for a parameter. This too can change the code.
void forget_promises(class loop *loop);

/// The same for SSA names that are about to get uses on other paths.
void forget_promises(std::vector<tree> names);

} // namespace superopt
