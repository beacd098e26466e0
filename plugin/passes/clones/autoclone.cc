#include "plugin/passes/clones/autoclone.h"

#include "plugin/findings.h"
#include "plugin/gcc/functions.h"
#include "plugin/gcc/quiet.h"
#include "plugin/pass.h"
#include "plugin/passes/clones/hazards.h"
#include "plugin/passes/clones/rounding.h"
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

/// An attribute, so that it reaches each clone and the link. No source can spell it.
constexpr const char *automatic_mark = "superopt autoclone";

/// Set while an automatic clone is compiled.
std::optional<WarningsInhibited> silence_of_clone;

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

tree argument_for(const std::string &target) {
  return build_tree_list(nullptr, build_string(target.size() + 1, target.c_str()));
}

tree probe_for(const std::string &target) {
  tree probe = build_fn_decl("superopt_probe", build_function_type_list(void_type_node, NULL_TREE));
  DECL_ATTRIBUTES(probe) = tree_cons(get_identifier("target"), argument_for(target), nullptr);
  return probe;
}

/// On x86, a resolver can test only for the features that have a priority.
bool can_dispatch_on(const std::string &target) {
  return clones_use_target_version || target.starts_with("arch=") ||
         is_tried_before(probe_for(target), probe_for("default"));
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
    if (!is_known_target(targetm.target_option, target) || !can_dispatch_on(target)) {
      error_at(UNKNOWN_LOCATION,
               "superopt: invalid value %qs for %<-fplugin-arg-superopt-autoclone%>; expected "
               "targets that %<target_clones%> accepts",
               target.c_str());
      return false;
    }
  return true;
}

/// The linker refuses the relocations with which x86's large PIC model would reach an ifunc.
template <class Options> bool can_reach_ifuncs(const Options &gcc_options) {
  if constexpr (requires { gcc_options.x_ix86_cmodel; })
    return gcc_options.x_ix86_cmodel != decltype(gcc_options.x_ix86_cmodel)::CM_LARGE_PIC;
  else
    return true;
}

/// The x87 keeps more bits between operations than the vector registers that a clone would use.
bool computes_with_x87() {
#ifdef TARGET_SSE_MATH
  return !TARGET_SSE2 || ix86_fpmath != FPMATH_SSE;
#else
  return false;
#endif
}

/// A static program runs its resolvers before it has thread-local storage, where the canary, the
/// stack's limit and a fuzzer's state are kept.
bool instruments_resolvers() {
  return flag_stack_protect == SPCT_FLAG_ALL || flag_split_stack || flag_sanitize_coverage;
}

bool pays(double cost, double cost_without) {
  return cost_without - cost >= std::max(least_share_saved * cost_without, dispatch_cost);
}

/// Moves the body to a new local function, which it returns, and leaves `node` as a jump to that.
cgraph_node *move_body_out(cgraph_node *node) {
  cgraph_node *body =
      node->create_version_clone_with_body(vNULL, nullptr, nullptr, nullptr, nullptr, "autoclone");
  if (node->get_availability() > AVAIL_INTERPOSABLE)
    while (cgraph_edge *call = node->callers) {
      gimple_call_set_fndecl(call->call_stmt, body->decl);
      call->redirect_callee(body);
    }
  node->create_wrapper(body);
  // That analysed the jump as for the interprocedural passes, which expect to start afresh.
  ipa_free_all_structures_after_iinln();
  return body;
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
  if (instruments_resolvers()) {
    note(Pass::clones, nullptr, "autoclone is off where a resolver would be instrumented");
    return {};
  }
  if (computes_with_x87()) {
    note(Pass::clones, nullptr, "autoclone is off without -msse2 -mfpmath=sse");
    return {};
  }
  if (!can_reach_ifuncs(global_options)) {
    note(Pass::clones, nullptr, "autoclone is off for position-independent -mcmodel=large");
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
  DECL_ATTRIBUTES(decl) = tree_cons(get_identifier(automatic_mark), nullptr, DECL_ATTRIBUTES(decl));
  DECL_UNINLINABLE(decl) = true;
  forbid_contraction(decl);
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
  add_clones(address_may_be_compared(node) ? move_body_out(node) : node, targets);
}

bool is_automatic_clone(function *fn) {
  return has_attribute(fn->decl, automatic_mark) && target_of(fn->decl) != "default";
}

void silence_automatic_clone(void * /*event*/, void * /*user*/) {
  if (is_automatic_clone(cfun))
    silence_of_clone.emplace();
}

void restore_warnings(void * /*event*/, void * /*user*/) { silence_of_clone.reset(); }

} // namespace superopt::clones
