#include "plugin/gcc/quiet_functions.h"

#include "plugin/gcc/functions.h"
#include "plugin/gcc/quiet.h"
#include "plugin/pass.h"

namespace superopt {
namespace {

std::optional<WarningsInhibited> inhibited;

bool has_spreading_mark(tree function_decl) {
  tree mark = lookup_attribute(quiet_attribute, DECL_ATTRIBUTES(function_decl));
  return mark && TREE_VALUE(mark);
}

/// Whether GCC may have cloned the function for constants that come from a marked one.
bool takes_marked_constants(tree function_decl) {
  std::vector<cgraph_node *> reached{cgraph_node::get(function_decl)};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    cgraph_node *node = reached[i];
    if (has_spreading_mark(node->decl))
      return true;
    tree name = DECL_NAME(node->decl);
    if (node->inlined_to || (name && strstr(IDENTIFIER_POINTER(name), ".constprop")))
      for (cgraph_edge *call = node->callers; call; call = call->next_caller)
        if (std::ranges::count(reached, call->caller) == 0)
          reached.push_back(call->caller);
  }
  return false;
}

/// GCC removes a callee's node as it copies the body into the current function.
void follow_inlining(cgraph_node *node, void * /*user*/) {
  if (node->inlined_to && current_function_decl && has_spreading_mark(node->decl))
    inhibit_warnings_in(current_function_decl, true);
}

void watch_inliner(void * /*event*/, void * /*user*/) {
  symtab->add_cgraph_removal_hook(follow_inlining, nullptr);
}

void start_function(void * /*event*/, void * /*user*/) {
  if (has_attribute(current_function_decl, quiet_attribute) ||
      takes_marked_constants(current_function_decl))
    inhibit_warnings_here();
}

void end_function(void * /*event*/, void * /*user*/) { inhibited.reset(); }

unsigned after_expansion(function * /*fn*/) {
  inhibited.reset();
  return 0;
}

bool is_checked_call(gimple *statement) {
  auto *call = dyn_cast<gcall *>(statement);
  return call && !gimple_inexpensive_call_p(call);
}

} // namespace

void register_quiet_functions(const char *plugin_name) {
  register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, watch_inliner, nullptr);
  register_callback(plugin_name, PLUGIN_ALL_PASSES_START, start_function, nullptr);
  register_callback(plugin_name, PLUGIN_ALL_PASSES_END, end_function, nullptr);
  add_pass({.name = "*superopt_end_quiet",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_BEFORE, "vregs"},
            .gate = [](function * /*fn*/) { return inhibited.has_value(); },
            .execute = after_expansion});
}

void inhibit_warnings_in(tree function_decl, bool spreads) {
  tree mark = lookup_attribute(quiet_attribute, DECL_ATTRIBUTES(function_decl));
  if (mark && (TREE_VALUE(mark) || !spreads))
    return;
  tree arguments = spreads ? build_tree_list(nullptr, integer_one_node) : nullptr;
  DECL_ATTRIBUTES(function_decl) =
      tree_cons(get_identifier(quiet_attribute), arguments, DECL_ATTRIBUTES(function_decl));
}

void inhibit_attribute_suggestions() {
  warn_suggest_attribute_cold = warn_suggest_attribute_const = warn_suggest_attribute_malloc =
      warn_suggest_attribute_noreturn = warn_suggest_attribute_pure = 0;
}

void inhibit_warnings_here() {
  if (!inhibited)
    inhibited.emplace();
}

void inhibit_warnings_for_calls(const LoopBody &body) {
  if (std::ranges::any_of(body.statements(), is_checked_call))
    inhibit_warnings_here();
}

} // namespace superopt
