// What only this pass needs of GCC.
#pragma once

#include "plugin/gcc/gcc.h"

// Exported, but declared in a header that GCC 12 installs without the files it includes.
[[gnu::visibility("default")]] bool expand_vec_cmp_expr_p(tree values, tree mask, tree_code code);
