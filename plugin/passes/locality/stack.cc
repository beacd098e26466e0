#include "plugin/passes/locality/stack.h"

#include "plugin/gcc/functions.h"
#include "plugin/gcc/statements.h"

namespace superopt::locality {
namespace {

constexpr std::int64_t most_buffer_bytes = 16384;

/// The DECL_UID of each function that is in a cycle with others.
std::unordered_set<unsigned> in_cycles;

void find_cycles(void * /*event*/, void * /*user*/) {
  for (const std::vector<cgraph_node *> &members : call_graph_components())
    if (members.size() > 1)
      for (const cgraph_node *member : members)
        in_cycles.insert(DECL_UID((member->inlined_to ? member->inlined_to : member)->decl));
}

bool may_call_itself(gimple *statement) {
  if (!is_gimple_call(statement) || gimple_call_internal_p(statement))
    return false;
  tree callee = gimple_call_fndecl(statement);
  return !callee || recursive_call_p(current_function_decl, callee);
}

bool may_recur() {
  return any_statement(cfun, may_call_itself) ||
         in_cycles.contains(DECL_UID(current_function_decl));
}

} // namespace

std::int64_t buffer_budget() {
  if (flag_conserve_stack || warn_frame_larger_than_size < HOST_WIDE_INT_MAX ||
      warn_stack_usage < HOST_WIDE_INT_MAX || warn_larger_than_size < most_buffer_bytes ||
      may_recur())
    return 0;
  return std::min<std::int64_t>(most_buffer_bytes, std::int64_t(param_l1_cache_size) * 1024 / 2);
}

void register_cycle_finder(const char *plugin_name) {
  register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_END, find_cycles, nullptr);
}

} // namespace superopt::locality
