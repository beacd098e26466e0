#include "plugin/gcc/opt_out.h"

#include "plugin/gcc/functions.h"
#include "plugin/pass.h"

namespace superopt {
namespace {

bool opts_out(tree decl) { return lookup_attribute(opt_out_attribute, DECL_ATTRIBUTES(decl)); }

void shield(cgraph_node *node);

void hand_on(tree caller) {
  if (opts_out(caller))
    return;
  DECL_ATTRIBUTES(caller) =
      tree_cons(get_identifier(opt_out_attribute), nullptr, DECL_ATTRIBUTES(caller));
  shield(cgraph_node::get(caller));
}

void shield(cgraph_node *node) {
  tree decl = node->decl;
  if (!DECL_DISREGARD_INLINE_LIMITS(decl)) {
    DECL_UNINLINABLE(decl) = true;
    DECL_NO_INLINE_WARNING_P(decl) = true;
    return;
  }
  for (cgraph_edge *call = node->callers; call; call = call->next_caller)
    hand_on(call->caller->decl);
}

/// A call through a pointer may become direct, and is then inlined too.
void follow_callee(tree callee) {
  if (opts_out(callee))
    hand_on(current_function_decl);
}

void shield_all(void * /*event*/, void * /*user*/) {
  cgraph_node *node = nullptr;
  FOR_EACH_DEFINED_FUNCTION(node) {
    if (opts_out(node->decl))
      shield(node);
  }
}

} // namespace

void register_opt_out(const char *plugin_name) {
  register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, shield_all, nullptr);
  watch_inliner(plugin_name, follow_callee);
}

} // namespace superopt
