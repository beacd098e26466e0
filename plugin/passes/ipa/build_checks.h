// Constants show GCC faults on paths that never run, and it must not complain of them.
#pragma once

#include "plugin/gcc/functions.h"

namespace superopt::ipa {

/// Whether a call may lead to a check that fails the build once a value is known to be constant, as
/// _FORTIFY_SOURCE and BUILD_BUG_ON do.
inline bool may_reject_constants(tree callee, unsigned depth = 0) {
  constexpr unsigned deepest = 4;
  if (fndecl_built_in_p(callee, BUILT_IN_CONSTANT_P) || has_attribute(callee, "error") ||
      has_attribute(callee, "warning"))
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
