#include "plugin/passes/clones/autoclone.h"

#include "plugin/findings.h"
#include "plugin/pass.h"
#include "plugin/passes/clones/source_facts.h"
#include "plugin/passes/clones/targets.h"

namespace superopt::clones {
namespace {

/// A clone must save this share of the cost, which is more than GCC's estimates stray by chance...
constexpr double least_share_saved = 0.10;
/// ...and more instructions than a call through the resolver's choice costs over an inlined one.
constexpr double dispatch_cost = 12;

#if defined TARGET_HAS_FMV_TARGET_ATTRIBUTE
constexpr bool clones_use_target_version = !TARGET_HAS_FMV_TARGET_ATTRIBUTE;
#else
constexpr bool clones_use_target_version = false;
#endif

/// The functions given clones that are not visible by default, by symbol.
std::vector<std::pair<std::string, symbol_visibility>> visibilities;

/// Whether a value of this type travels in other registers when wider vectors are enabled.
bool depends_on_vector_width(tree type) {
  constexpr unsigned narrowest_bits = 128;
  if (VECTOR_TYPE_P(type))
    return int_size_in_bytes(type) * BITS_PER_UNIT > narrowest_bits;
  if (TREE_CODE(type) == ARRAY_TYPE)
    return depends_on_vector_width(TREE_TYPE(type));
  if (RECORD_OR_UNION_TYPE_P(type))
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
      if (TREE_CODE(field) == FIELD_DECL && depends_on_vector_width(TREE_TYPE(field)))
        return true;
  return false;
}

bool passes_wide_vector(gimple *statement) {
  const auto *call = dyn_cast<gcall *>(statement);
  if (!call || gimple_call_internal_p(call))
    return false;
  for (unsigned at = 0; at < gimple_call_num_args(call); ++at)
    if (depends_on_vector_width(TREE_TYPE(gimple_call_arg(call, at))))
      return true;
  return depends_on_vector_width(gimple_call_return_type(call));
}

bool takes_wide_vector(tree decl) {
  for (tree parameter = DECL_ARGUMENTS(decl); parameter; parameter = DECL_CHAIN(parameter))
    if (depends_on_vector_width(TREE_TYPE(parameter)))
      return true;
  return depends_on_vector_width(TREE_TYPE(TREE_TYPE(decl)));
}

/// `start` and all functions that call them, or that they call, at any depth.
std::set<cgraph_node *> closure(std::vector<cgraph_node *> start, bool towards_callers) {
  std::set<cgraph_node *> reached;
  while (!start.empty()) {
    cgraph_node *node = start.back();
    start.pop_back();
    if (!reached.insert(node).second)
      continue;
    for (const cgraph_edge *call = towards_callers ? node->callers : node->callees; call;
         call = towards_callers ? call->next_caller : call->next_callee)
      start.push_back(towards_callers ? call->caller : call->callee);
    if (node->alias && node->analyzed && !towards_callers)
      start.push_back(node->get_alias_target());
    ipa_ref *alias = nullptr;
    if (towards_callers)
      FOR_EACH_ALIAS(node, alias) { start.push_back(dyn_cast<cgraph_node *>(alias->referring)); }
  }
  return reached;
}

/// The functions that a clone's other calling convention, or its late binding, would break.
struct Hazards {
  std::set<cgraph_node *> pass_wide_vectors; ///< Themselves, or through what may be inlined.
  std::set<cgraph_node *> run_in_resolvers;
};

Hazards find_hazards() {
  std::vector<cgraph_node *> passing;
  std::vector<cgraph_node *> ifuncs;
  cgraph_node *node = nullptr;
  FOR_EACH_DEFINED_FUNCTION(node) {
    if (node->ifunc_resolver)
      ifuncs.push_back(node);
    else if (node->has_gimple_body_p() &&
             (takes_wide_vector(node->decl) || any_statement(node, passes_wide_vector)))
      passing.push_back(node);
  }
  return {closure(passing, true), closure(ifuncs, false)};
}

/// Whether the function has an attribute, other than those known to mean the same on a clone.
bool has_unusual_attribute(tree decl) {
  static const std::set<std::string_view> harmless = {
      "visibility", "noinline",     "hot",        "nothrow",  "leaf",
      "pure",       "const",        "malloc",     "nonnull",  "unused",
      "noreturn",   "aligned",      "deprecated", "optimize", "warn_unused_result",
      "nodiscard",  "maybe_unused", "flatten"};
  for (tree attribute = DECL_ATTRIBUTES(decl); attribute; attribute = TREE_CHAIN(attribute))
    if (!harmless.contains(IDENTIFIER_POINTER(get_attribute_name(attribute))))
      return true;
  return false;
}

const char *reason_not_to_clone(cgraph_node *node, const Hazards &hazards) {
  tree decl = node->decl;
  if (DECL_COMDAT(decl) || DECL_WEAK(decl) || DECL_EXTERNAL(decl))
    return "another file may define it too";
  if (DECL_VIRTUAL_P(decl) || DECL_STATIC_CHAIN(decl) || DECL_STATIC_CONSTRUCTOR(decl) ||
      DECL_STATIC_DESTRUCTOR(decl) || node->has_aliases_p() ||
      (DECL_NAME(decl) && MAIN_NAME_P(DECL_NAME(decl))))
    return "it is not called by its name alone";
  if (has_unusual_attribute(decl) || DECL_FUNCTION_VERSIONED(decl) ||
      !tree_versionable_function_p(decl))
    return "it cannot be copied as it is";
  if (hazards.pass_wide_vectors.contains(node))
    return "a clone would pass wide vectors in other registers";
  if (hazards.run_in_resolvers.contains(node))
    return "an ifunc resolver calls it";
  return nullptr;
}

bool has_hot_loop(const cgraph_node *node) {
  function *fn = DECL_STRUCT_FUNCTION(node->decl);
  return opt_for_fn(node->decl, optimize) && !opt_for_fn(node->decl, optimize_size) &&
         node->frequency != NODE_FREQUENCY_UNLIKELY_EXECUTED && number_of_loops(fn) > 1;
}

/// GCC 15 warns of any multiversioning on AArch64, and the source asked for none.
template <class Options> void silence_experimental_warning(Options &gcc_options) {
  if constexpr (requires { gcc_options.x_warn_experimental_fmv; })
    gcc_options.x_warn_experimental_fmv = 0;
}

/// Keeps a clone that has fused multiply-add from rounding otherwise than the default does.
void forbid_contraction(tree decl) {
  cl_optimization saved{};
  cl_optimization_save(&saved, &global_options, &global_options_set);
  cl_optimization_restore(&global_options, &global_options_set, opts_for_fn(decl));
  flag_fp_contract_mode = FP_CONTRACT_OFF;
  DECL_FUNCTION_SPECIFIC_OPTIMIZATION(decl) =
      build_optimization_node(&global_options, &global_options_set);
  cl_optimization_restore(&global_options, &global_options_set, &saved);
}

tree argument_for(const std::string &target) {
  return build_tree_list(nullptr, build_string(target.size() + 1, target.c_str()));
}

/// Has GCC read the target, as it will for a clone. It prints its own reason for a refusal.
template <class Hooks> bool is_known_target(const Hooks &hooks, const std::string &target) {
  tree probe = build_fn_decl("superopt_probe", build_function_type_list(void_type_node, NULL_TREE));
  if constexpr (requires { hooks.valid_version_attribute_p; })
    if (clones_use_target_version)
      return hooks.valid_version_attribute_p(probe, nullptr, argument_for(target), 0);
  return hooks.valid_attribute_p(probe, nullptr, argument_for(target), 0);
}

bool targets_are_known() {
  silence_experimental_warning(global_options);
  for (const std::string &target : options().autoclone)
    if (!is_known_target(targetm.target_option, target)) {
      error_at(UNKNOWN_LOCATION,
               "superopt: invalid value %qs for %<-fplugin-arg-superopt-autoclone%>; expected "
               "targets that %<target_clones%> accepts",
               target.c_str());
      return false;
    }
  return true;
}

bool pays(double cost, double cost_without) {
  return cost_without - cost >= std::max(least_share_saved * cost_without, dispatch_cost);
}

void decline_function(tree decl, const std::string &reason) {
  if (wants_details())
    record(Pass::clones, decl, UNKNOWN_LOCATION,
           {.kind = report::Kind::refusal, .tag = "DECLINED", .message = "autoclone: " + reason});
}

} // namespace

std::vector<cgraph_node *> autoclone_candidates() {
  if (options().autoclone.empty())
    return {};
  if (!targetm.has_ifunc_p() || !targetm.get_function_versions_dispatcher) {
    note(Pass::clones, nullptr, "autoclone: this compiler has no target_clones");
    return {};
  }
  if (!targets_are_known())
    return {};
  if (flag_sanitize != 0 || uses_profile()) {
    note(Pass::clones, nullptr, "autoclone is off with sanitizers and profiles");
    return {};
  }
  const Hazards hazards = find_hazards();
  std::vector<cgraph_node *> candidates;
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
    if (!pass_allowed(Pass::clones, node->decl) || has_own_target(node) || !has_hot_loop(node))
      continue;
    if (const char *reason = reason_not_to_clone(node, hazards))
      decline_function(node->decl, reason);
    else
      candidates.push_back(node);
  }
  return candidates;
}

void add_clones(cgraph_node *node, const std::vector<std::string> &targets) {
  tree decl = node->decl;
  tree arguments = argument_for("default");
  for (const std::string &target : targets)
    arguments = chainon(arguments, argument_for(target));
  DECL_ATTRIBUTES(decl) =
      tree_cons(get_identifier("target_clones"), arguments, DECL_ATTRIBUTES(decl));
  DECL_UNINLINABLE(decl) = true;
  if (!default_target_fuses())
    forbid_contraction(decl);
  if (TREE_PUBLIC(decl) && DECL_VISIBILITY(decl) != VISIBILITY_DEFAULT)
    visibilities.emplace_back(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl)),
                              symbol_visibility(DECL_VISIBILITY(decl)));
}

void add_clones_that_pay(cgraph_node *node, const Surveyed &surveyed) {
  std::vector<SurveyedVariant> variants = surveyed.variants;
  // Fewer features first, so that each is weighed against what its CPUs would otherwise run.
  std::stable_sort(variants.begin() + 1, variants.end(), [](const auto &a, const auto &b) {
    return a.includes.size() < b.includes.size();
  });
  const double default_cost = variants[0].cost;
  std::map<std::string, double> kept_costs;
  std::vector<std::string> targets;
  std::vector<std::string> reasons;
  for (const SurveyedVariant &variant : std::span(variants).subspan(1)) {
    double cost_without = default_cost;
    for (const std::string &included : variant.includes)
      if (kept_costs.contains(included))
        cost_without = std::min(cost_without, kept_costs[included]);
    const std::string estimate = fmt::format("{} runs about {:.0f} instructions in place of {:.0f}",
                                             variant.target, variant.cost, cost_without);
    if (!pays(variant.cost, cost_without)) {
      decline_function(node->decl, estimate);
      continue;
    }
    kept_costs[variant.target] = variant.cost;
    targets.push_back(variant.target);
    reasons.push_back(estimate);
  }
  if (targets.empty() || !claim_change())
    return;
  record(Pass::clones, node->decl, UNKNOWN_LOCATION,
         {.tag = "AUTOCLONE",
          .message = fmt::format("{}: {}", attribute_text(targets), fmt::join(reasons, "; ")),
          .facts = {{"targets", targets}}});
  add_clones(node, targets);
}

void restore_visibility() {
  for (const auto &[symbol, visibility] : std::exchange(visibilities, {}))
    if (const symtab_node *node = symtab_node::get_for_asmname(get_identifier(symbol.c_str()))) {
      DECL_VISIBILITY(node->decl) = visibility;
      DECL_VISIBILITY_SPECIFIED(node->decl) = true;
    }
}

} // namespace superopt::clones
