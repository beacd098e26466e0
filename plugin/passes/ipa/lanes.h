// Sees to it that code which has gained a constant vectorizes as well as it would have with a
// reciprocal. The wishes are made early, and carried out just before the vectorizer runs.
#pragma once

#include "plugin/gcc/loop_body.h"

namespace superopt::ipa {

/// Whether the loop looks as if it would vectorize without its divisions. Only speed depends on it.
bool may_vectorize(const LoopBody &body, std::span<gassign *const> divisions);

/// For a version of a loop in the current function, and the loops in it.
void wish_vectorized(class loop *loop);

/// For the loops that will hold a copy of `division` with a constant divisor, in any function.
void wish_vectorized(gimple *division);

/// Has GCC unroll the short inner loops of such versions at -O2 too, so that the outer ones can
/// vectorize. Needs loops in normal form, with their exits recorded.
void unroll_short_loops(function *fn);

void grant_wishes(function *fn);

/// Keeps a changed loop scalar if its vectors may not do the same. With a constant
/// count or a cheaper division, GCC could vectorize it unasked.
void forbid_new_differing_vectors(class loop *loop);

} // namespace superopt::ipa
