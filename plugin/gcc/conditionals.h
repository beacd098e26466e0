// Keeps constant-time code so: tells which statements come from the source's conditionals.
//
// GCC turns some branches into arithmetic and some arithmetic into selects, so a late pass cannot
// tell them apart by looking. The places of the source's conditionals are therefore noted as each
// function enters SSA form. The notes do not reach link time, where only branches count, other
// than those that the front end may have made out of arithmetic.
#pragma once

#include "plugin/gcc/statements.h"

namespace superopt {

void register_conditionals(const char *plugin_name);

/// Whether `statement` is, or was made from, an `if`, `switch`, `?:`, `&&` or `||`. Under
/// constant-time=ignore every statement counts.
bool is_source_conditional(gimple *statement);

/// Whether the source tests the result of `statement`. GCC may have rebuilt the conditional itself.
bool computes_tested_value(gimple *statement);

/// The names that decide a branch, a select or a comparison.
std::vector<tree> deciding_names(gimple *statement);

/// Whether a branch that the source may not have helps to decide `phi`. Needs dominators.
bool has_doubtful_choice(gphi *phi);

/// Whether `block` may go straight to a call that does not return, as an assertion does.
bool may_fail(basic_block block);

} // namespace superopt
