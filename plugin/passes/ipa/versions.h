// Gives a function a version for the constants that a caller hands it, however they come about.
//
//   g(a) { ... x[k] / a ... }             g.superopt.0() { ... x[k] / 7 ... }
//   f(p) { t = *p + 1; g(t); }     =>     f.superopt.0(p) { g.superopt.0(); }
//   top() { a = 6; f(&a); }               top() { a = 6; f.superopt.0(&a); }
//
// A call goes to a version only where the evaluation of its caller (evaluation.h) proves the
// version's context, and where no other definition of the callee can take its place. The function
// itself stays for all other callers. An argument that is only likely to be a constant
// (likely.h) is tested first.
//
// It declines what saves little or is cold, what GCC propagates by itself, and functions that are
// noipa or noclone, are variadic, or hold assembly or a label's address.
#pragma once

#include "plugin/passes/ipa/planner.h"

namespace superopt::ipa {

/// Notes the likely values too. Returns whether anything changed.
bool make_versions(Aim aim);

/// For a link, whose versions another process may have made.
void adopt_linked_versions();

} // namespace superopt::ipa
