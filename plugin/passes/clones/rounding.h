// Keeps fused multiply-add from changing results when clones are added or taken away.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::clones {

/// Keeps a clone that has fused multiply-add from rounding otherwise than the default does.
void forbid_contraction(tree decl);

/// Splits the fused multiply-adds that GCC's vectorizer makes in spite of -ffp-contract=off.
unsigned undo_contraction(function *fn);

/// Whether, once inlined, a multiplication could fuse with an addition, or GCC could compute a math
/// function of a caller's constants. Either rounds differently.
bool could_round_differently(cgraph_node *node);

} // namespace superopt::clones
