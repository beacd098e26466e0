#include "plugin/passes/ipa/call_graph.h"

#include "plugin/gcc/functions.h"
#include "plugin/gcc/statements.h"
#include "plugin/passes/ipa/budget.h"
#include "plugin/passes/ipa/reciprocal.h"

namespace superopt::ipa {
namespace {

/// A larger cycle is rather the shape of a whole program, such as an interpreter.
constexpr unsigned most_functions_in_cycle = 3;

bool calls_itself(cgraph_node *node) {
  for (cgraph_edge *call = node->callees; call; call = call->next_callee)
    if (call->callee->ultimate_alias_target() == node)
      return true;
  return false;
}

/// At a link GCC may have guessed a call's target already. A copy would lose the guessed address.
bool has_speculative_call(const cgraph_node *node) {
  for (const cgraph_edge *call = node->indirect_calls; call; call = call->next_callee)
    if (call->speculative)
      return true;
  return false;
}

} // namespace

std::vector<cgraph_node *> functions_with_bodies() {
  std::vector<cgraph_node *> nodes;
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
    if (function *fn = DECL_STRUCT_FUNCTION(node->decl); fn && fn->cfg && gimple_in_ssa_p(fn) &&
                                                         loops_for_fn(fn) &&
                                                         !need_ssa_update_p(fn) && !node->clone_of)
      nodes.push_back(node);
  }
  std::ranges::sort(nodes, {}, &cgraph_node::order);
  return nodes;
}

std::vector<cgraph_edge *> calls_to(cgraph_node *node) {
  std::vector<cgraph_edge *> calls;
  const auto add = [](cgraph_node *callee, void *list) {
    for (cgraph_edge *call = callee->callers; call; call = call->next_caller)
      static_cast<std::vector<cgraph_edge *> *>(list)->push_back(call);
    return false;
  };
  node->call_for_symbol_and_aliases(add, &calls, true);
  return calls;
}

bool can_version(cgraph_node *node) {
  tree decl = node->decl;
  function *fn = DECL_STRUCT_FUNCTION(decl);
  const auto has = [&](const char *name) { return has_attribute(decl, name); };
  return fn && fn->cfg && gimple_in_ssa_p(fn) && may_specialize(fn) && !DECL_EXTERNAL(decl) &&
         !TREE_THIS_VOLATILE(decl) && tree_versionable_function_p(decl) && !flag_live_patching &&
         !stdarg_p(TREE_TYPE(decl)) && !node->thunk && !node->calls_comdat_local &&
         !node->comdat_local_p() && !node->function_version() && !node->offloadable &&
         !DECL_DISREGARD_INLINE_LIMITS(decl) && !fndecl_built_in_p(decl) &&
         !DECL_IS_OPERATOR_NEW_P(decl) && !DECL_IS_OPERATOR_DELETE_P(decl) &&
         !has_speculative_call(node) &&
         std::ranges::none_of(std::array{"noipa", "target_clones", "omp declare simd", "simd",
                                         "omp declare variant base", "warning", "error", "strub"},
                              has);
}

cgraph_node *callee_of(cgraph_node *caller, gcall *call) {
  cgraph_edge *arc = gimple_call_fndecl(call) ? caller->get_edge(call) : nullptr;
  if (!arc || !arc->callee || arc->speculative || gimple_call_va_arg_pack_p(call))
    return nullptr;
  availability available = AVAIL_NOT_AVAILABLE;
  cgraph_node *callee = arc->callee->ultimate_alias_target(&available, caller);
  if (available < AVAIL_AVAILABLE || !callee->has_gimple_body_p())
    return nullptr;
  const std::vector<tree> parameters = parameters_of(callee->decl);
  if (parameters.size() != gimple_call_num_args(call))
    return nullptr;
  for (unsigned i = 0; i < parameters.size(); ++i)
    if (!useless_type_conversion_p(TREE_TYPE(parameters[i]), TREE_TYPE(gimple_call_arg(call, i))))
      return nullptr;
  return callee;
}

bool is_passenger(tree name, unsigned index) {
  std::vector<tree> derived{name};
  bool changes = false;
  for (std::size_t i = 0; i < derived.size(); ++i) {
    tree value = derived[i];
    const auto steers = [&](gimple *user) {
      if (is_gimple_call(user) && gimple_call_fndecl(user) == current_function_decl) {
        changes |= value != name;
        for (unsigned other = 0; other < gimple_call_num_args(user); ++other)
          if (other != index && gimple_call_arg(user, other) == value)
            return true;
        return false;
      }
      if (!is_gimple_assign(user) && !is_a<gphi *>(user))
        return !is_a<greturn *>(user);
      if (!gimple_vuse(user) && std::ranges::count(derived, gimple_get_lhs(user)) == 0)
        derived.push_back(gimple_get_lhs(user));
      return divides_by_variable(user) && gimple_assign_rhs2(user) == value;
    };
    if (TREE_CODE(value) != SSA_NAME || has_user(value, steers))
      return false;
  }
  return changes;
}

Cycles::Cycles() {
  for (const std::vector<cgraph_node *> &members : call_graph_components())
    for (cgraph_node *member : members)
      if (members.size() > 1 && members.size() <= most_functions_in_cycle)
        leaders_[member] = members.front();
      else if (calls_itself(member))
        leaders_[member] = member;
}

} // namespace superopt::ipa
