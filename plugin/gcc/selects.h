// Choices without a branch, and keeping GCC's later passes from undoing them.
#pragma once

#include "plugin/gcc/statements.h"

namespace superopt {

#ifdef TARGET_SSE_MATH
constexpr bool is_x86 = true;
#else
constexpr bool is_x86 = false;
#endif

/// Whether the target can choose between two values of `type` without a branch.
bool is_selectable(tree type);

/// Whether `statement` is a COND_EXPR of such a type.
bool is_select(gimple *statement);

/// Whether GCC may expand the select `choice` in the midst of another, and so as a jump. It does
/// along single uses in a block.
bool nests_in_select(gimple *choice);

/// Has `choice` expanded on its own, and hides it from the combiner.
void set_apart(gimple *choice);

/// `result = value`, as an empty asm that no pass sees through.
gasm *opaque_copy(tree result, tree value);

} // namespace superopt
