// Constants show GCC faults on paths that never run, and it must not complain of them.
#pragma once

#include "plugin/gcc/functions.h"

namespace superopt::ipa {

/// Whether a call may lead to a check that fails the build once a value is known to be constant, as
/// _FORTIFY_SOURCE and BUILD_BUG_ON do.
inline bool may_reject_constants(tree callee) {
  constexpr std::size_t most_reached = 64;
  std::vector<tree> reached{callee};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    tree decl = reached[i];
    if (fndecl_built_in_p(decl, BUILT_IN_CONSTANT_P) || has_attribute(decl, "error") ||
        has_attribute(decl, "warning"))
      return true;
    // GCC may take a constant into any callee. A library's own functions ask for constants only
    // to choose quicker code.
    const bool is_followed =
        DECL_DISREGARD_INLINE_LIMITS(decl) || (i < most_reached && !DECL_IN_SYSTEM_HEADER(decl));
    cgraph_node *node = is_followed ? cgraph_node::get(decl) : nullptr;
    for (cgraph_edge *call = node ? node->ultimate_alias_target()->callees : nullptr; call;
         call = call->next_callee)
      if (std::ranges::count(reached, call->callee->decl) == 0)
        reached.push_back(call->callee->decl);
  }
  return false;
}

inline bool may_reject_constants(gimple *statement) {
  return is_gimple_call(statement) && gimple_call_fndecl(statement) &&
         may_reject_constants(gimple_call_fndecl(statement));
}

} // namespace superopt::ipa
