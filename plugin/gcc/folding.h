// Tells in which functions the C or C++ front end may have folded arithmetic into a `?:`.
//
// `x ^ ((x ^ y) & -(a < b))` becomes `a < b ? y : x`, and `(a < b) * 7` becomes `a < b ? 7 : 0`.
// C does so before a plugin sees any tree. But the parser asks the target about each operator as it
// builds it, and the order of those questions shows a comparison that may feed arithmetic. That
// order is the same with macros, and in a preprocessed file. It errs only toward suspicion.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

/// The choices that may be arithmetic in the source.
enum class Folding : std::uint8_t { none, between_constants, any_choice };

/// Call once, before parsing.
void watch_operators();

Folding folding_in(tree function_decl);

} // namespace superopt
