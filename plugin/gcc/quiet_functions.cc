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
  const auto sources_of_constants = [](cgraph_node *node) {
    tree name = DECL_NAME(node->decl);
    const bool is_clone = name && strstr(IDENTIFIER_POINTER(name), ".constprop");
    return node->inlined_to || is_clone ? callers_of(node) : std::vector<cgraph_node *>{};
  };
  return std::ranges::any_of(reached_from({cgraph_node::get(function_decl)}, sources_of_constants),
                             has_spreading_mark, &cgraph_node::decl);
}

void inherit_mark(tree callee_decl) {
  if (has_spreading_mark(callee_decl))
    inhibit_warnings_in(current_function_decl, true);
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
  watch_inliner(plugin_name, inherit_mark);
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
