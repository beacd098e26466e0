#include "plugin/passes/clones/unclone.h"

#include "plugin/findings.h"
#include "plugin/gcc/build_checks.h"
#include "plugin/gcc/functions.h"
#include "plugin/gcc/quiet_functions.h"
#include "plugin/gcc/statements.h"
#include "plugin/pass.h"
#include "plugin/passes/clones/merge.h"
#include "plugin/passes/clones/rounding.h"
#include "plugin/passes/clones/source_facts.h"
#include "plugin/passes/clones/verdicts.h"

namespace superopt::clones {
namespace {

/// Each uncloned function that other files can see, with the group that its resolver was in.
std::vector<std::pair<std::string, std::string>> groups_by_symbol;

/// A variant already calls its like directly, and inlining would copy the body into each one.
bool has_caller_that_gains(const cgraph_node *node) {
  for (const cgraph_edge *call = node->callers; call; call = call->next_caller)
    if (call->caller != node &&
        (DECL_DECLARED_INLINE_P(node->decl) || !has_attribute(call->caller->decl, "target_clones")))
      return true;
  return false;
}

bool is_small(const cgraph_node *node) {
  // GCC's own limits apply to the growth, which is less by the call and what folds away.
  constexpr int margin = 2;
  const int limit = DECL_DECLARED_INLINE_P(node->decl)
                        ? opt_for_fn(node->decl, param_max_inline_insns_single)
                        : opt_for_fn(node->decl, param_max_inline_insns_auto);
  int size = 0;
  return !any_statement(DECL_STRUCT_FUNCTION(node->decl), [&](gimple *statement) {
    size += estimate_num_insns(statement, &eni_size_weights);
    return size > margin * limit;
  });
}

} // namespace

bool is_worth_uncloning(cgraph_node *node) {
  tree decl = node->decl;
  if (!has_attribute(decl, "target_clones") || node->function_version() ||
      !node->has_gimple_body_p() || !pass_allowed(Pass::clones, decl))
    return false;
  // A profile is recorded for each variant, and must find the same functions when it is read.
  if (uses_profile())
    return false;
  // Once it is inlined, GCC may fold an overflow that would have trapped.
  if (opt_for_fn(decl, flag_trapv))
    return false;
  // Under LTO, no assembly is printed here that could hold the resolver's group.
  if (flag_lto && TREE_PUBLIC(decl) && (!DECL_COMDAT(decl) || node->forced_by_abi))
    return false;
  // Another file may keep the dispatcher, whose type is no member's. The link warns of that.
  if (flag_lto && TREE_PUBLIC(decl) && TREE_CODE(TREE_TYPE(decl)) == METHOD_TYPE)
    return false;
  return opt_for_fn(decl, optimize) && !opt_for_fn(decl, flag_no_inline) &&
         !has_attribute(decl, "noinline") && node->get_availability() > AVAIL_INTERPOSABLE &&
         has_caller_that_gains(node) && is_small(node) && !could_round_differently(node) &&
         !leads_to_build_check(decl);
}

void unclone_if_all_same(cgraph_node *node, const Surveyed &surveyed) {
  if (!surveyed.all_same || !claim_change())
    return;
  tree decl = node->decl;
  // The list may be shared with other functions, such as the instances of a template.
  DECL_ATTRIBUTES(decl) = remove_attribute("target_clones", copy_list(DECL_ATTRIBUTES(decl)));
  DECL_UNINLINABLE(decl) = false;
  // A caller's constants can show GCC a fault on a path that never runs, or make the caller pure.
  inhibit_warnings_in(decl, true);
  inhibit_attribute_suggestions();
  DECL_NO_INLINE_WARNING_P(decl) = true;
  // The early inliner marked these calls as hopeless.
  for (cgraph_edge *call = node->callers; call; call = call->next_caller)
    if (call->inline_failed == CIF_FUNCTION_NOT_INLINABLE)
      call->inline_failed = CIF_FUNCTION_NOT_CONSIDERED;
  if (!surveyed.resolver_group.empty())
    groups_by_symbol.emplace_back(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl)),
                                  surveyed.resolver_group);

  std::vector<std::string> symbols;
  for (const SurveyedVariant &variant : surveyed.variants)
    symbols.push_back(variant.symbol);
  for (report::Finding &finding : verdicts_for_uncloned(surveyed.name, symbols))
    record(Pass::clones, decl, UNKNOWN_LOCATION, std::move(finding));
  count("clones merged", std::int64_t(symbols.size()) - 1);
  count("resolvers removed");
}

void finish_uncloned() {
  for (const auto &[symbol, group] : groups_by_symbol) {
    // If every call was inlined, this file defines nothing, and must not displace another's group.
    const symtab_node *node = symtab_node::get_for_asmname(get_identifier(symbol.c_str()));
    if (node && TREE_ASM_WRITTEN(node->decl))
      hold_resolver_group(group);
  }
}

} // namespace superopt::clones
