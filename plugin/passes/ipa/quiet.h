// Constants show GCC faults on paths that never run, and it must not warn of them.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::ipa {

/// Turns off late warnings for a statement. -Warray-bounds asks its references instead.
inline void silence(gimple *statement) {
  const auto mark = [](tree *operand, int * /*descend*/, void * /*user*/) -> tree {
    if (REFERENCE_CLASS_P(*operand) || TREE_CODE(*operand) == ADDR_EXPR)
      suppress_warning(*operand);
    return nullptr;
  };
  if (is_a<gphi *>(statement))
    return;
  suppress_warning(statement);
  for (unsigned i = 0; i < gimple_num_ops(statement); ++i)
    walk_tree(gimple_op_ptr(statement, i), mark, nullptr, nullptr);
}

} // namespace superopt::ipa
