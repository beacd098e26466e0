#include "plugin/gcc/functions.h"

namespace superopt {
namespace {

std::vector<void (*)(tree)> heirs;

/// GCC removes a callee's node as it copies the body.
void follow_inlining(cgraph_node *node, void * /*user*/) {
  if (node->inlined_to && current_function_decl)
    for (const auto inherit : heirs)
      inherit(node->decl);
}

void hook_inliner(void * /*event*/, void * /*user*/) {
  symtab->add_cgraph_removal_hook(follow_inlining, nullptr);
}

} // namespace

bool has_attribute(tree decl, const char *name) {
  return lookup_attribute(name, DECL_ATTRIBUTES(decl)) != nullptr;
}

std::string_view name_of_builtin(tree decl) {
  if (!fndecl_built_in_p(decl, BUILT_IN_NORMAL))
    return {};
  constexpr std::string_view prefix = "__builtin_";
  const std::string_view name = IDENTIFIER_POINTER(DECL_NAME(decl));
  return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

std::vector<tree> parameters_of(tree function_decl) {
  std::vector<tree> parameters;
  for (tree parameter = DECL_ARGUMENTS(function_decl); parameter; parameter = DECL_CHAIN(parameter))
    parameters.push_back(parameter);
  return parameters;
}

std::vector<cgraph_node *> callers_of(cgraph_node *node) {
  std::vector<cgraph_node *> callers;
  for (const cgraph_edge *call = node->callers; call; call = call->next_caller)
    callers.push_back(call->caller);
  return callers;
}

std::vector<cgraph_node *> callees_of(cgraph_node *node) {
  std::vector<cgraph_node *> callees;
  for (const cgraph_edge *call = node->callees; call; call = call->next_callee)
    callees.push_back(call->callee);
  return callees;
}

std::vector<cgraph_node *> reached_from(std::vector<cgraph_node *> start,
                                        const CallGraphStep &step) {
  std::vector<cgraph_node *> reached = std::move(start);
  std::unordered_set<cgraph_node *> seen(reached.begin(), reached.end());
  for (std::size_t i = 0; i < reached.size(); ++i)
    for (cgraph_node *next : step(reached[i]))
      if (seen.insert(next).second)
        reached.push_back(next);
  return reached;
}

std::vector<cgraph_node *> with_callees(std::vector<cgraph_node *> start) {
  return reached_from(std::move(start), [](cgraph_node *node) {
    return node->alias && node->analyzed ? std::vector{node->get_alias_target()} : callees_of(node);
  });
}

void watch_inliner(const char *plugin_name, void (*inherit)(tree callee_decl)) {
  if (heirs.empty())
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, hook_inliner, nullptr);
  heirs.push_back(inherit);
}

std::vector<std::vector<cgraph_node *>> call_graph_components() {
  std::vector<cgraph_node *> leaders(symtab->cgraph_count);
  leaders.resize(ipa_reduced_postorder(leaders.data(), true, nullptr));
  std::vector<std::vector<cgraph_node *>> components;
  for (cgraph_node *leader : leaders) {
    vec<cgraph_node *> members = ipa_get_nodes_in_cycle(leader);
    components.emplace_back(members.begin(), members.end());
    members.release();
  }
  ipa_free_postorder_info();
  return components;
}

} // namespace superopt
