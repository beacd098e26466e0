#include "plugin/gcc/build_checks.h"

#include "plugin/gcc/functions.h"

namespace superopt {
namespace {

constexpr int most_followed_callees = 64;

bool is_build_check(tree decl) {
  return fndecl_built_in_p(decl, BUILT_IN_CONSTANT_P) || has_attribute(decl, "error") ||
         has_attribute(decl, "warning");
}

} // namespace

bool leads_to_build_check(tree callee) {
  cgraph_node *start = cgraph_node::get(callee);
  if (!start)
    return is_build_check(callee);
  int followed = 0;
  // GCC may take a constant into any callee. A library's own functions ask for constants only to
  // choose quicker code.
  const auto takers_of_constants = [&](cgraph_node *node) {
    const bool is_near = followed++ < most_followed_callees;
    const bool is_followed =
        DECL_DISREGARD_INLINE_LIMITS(node->decl) || (is_near && !DECL_IN_SYSTEM_HEADER(node->decl));
    return is_followed ? callees_of(node->ultimate_alias_target()) : std::vector<cgraph_node *>{};
  };
  return std::ranges::any_of(reached_from({start}, takers_of_constants), is_build_check,
                             &cgraph_node::decl);
}

bool BuildChecks::may_reject_constants(gimple *statement) {
  tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : nullptr;
  if (!callee)
    return false;
  const auto [known, is_new] = by_callee_.try_emplace(callee);
  if (is_new)
    known->second = leads_to_build_check(callee);
  return known->second;
}

} // namespace superopt
