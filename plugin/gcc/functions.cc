#include "plugin/gcc/functions.h"

namespace superopt {

bool has_attribute(tree decl, const char *name) {
  return lookup_attribute(name, DECL_ATTRIBUTES(decl)) != nullptr;
}

std::vector<tree> parameters_of(tree function_decl) {
  std::vector<tree> parameters;
  for (tree parameter = DECL_ARGUMENTS(function_decl); parameter; parameter = DECL_CHAIN(parameter))
    parameters.push_back(parameter);
  return parameters;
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
