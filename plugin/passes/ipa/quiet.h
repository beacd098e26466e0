// Constants show GCC faults on paths that never run, and it must not complain of them.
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

/// Whether a call may lead to a check that fails the build once a value is known to be constant, as
/// _FORTIFY_SOURCE and BUILD_BUG_ON do.
inline bool may_reject_constants(tree callee, unsigned depth = 0) {
  constexpr unsigned deepest = 4;
  if (fndecl_built_in_p(callee, BUILT_IN_CONSTANT_P) ||
      lookup_attribute("error", DECL_ATTRIBUTES(callee)) ||
      lookup_attribute("warning", DECL_ATTRIBUTES(callee)))
    return true;
  const cgraph_node *node =
      DECL_DISREGARD_INLINE_LIMITS(callee) ? cgraph_node::get(callee) : nullptr;
  for (cgraph_edge *call = node ? node->callees : nullptr; call; call = call->next_callee)
    if (depth == deepest || may_reject_constants(call->callee->decl, depth + 1))
      return true;
  return false;
}

inline bool may_reject_constants(gimple *statement) {
  return is_gimple_call(statement) && gimple_call_fndecl(statement) &&
         may_reject_constants(gimple_call_fndecl(statement));
}

} // namespace superopt::ipa
