#include "plugin/passes/clones/autoclone.h"

#include "plugin/findings.h"
#include "plugin/gcc/functions.h"
#include "plugin/gcc/quiet.h"
#include "plugin/gcc/statements.h"
#include "plugin/pass.h"
#include "plugin/passes/clones/source_facts.h"
#include "plugin/passes/clones/targets.h"

// From ipa-prop.h, whose prerequisites differ in each version of GCC.
void ipa_free_all_structures_after_iinln();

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
  const auto is_wide = [](tree parameter) { return depends_on_vector_width(TREE_TYPE(parameter)); };
  return std::ranges::any_of(parameters_of(decl), is_wide) ||
         depends_on_vector_width(TREE_TYPE(TREE_TYPE(decl)));
}

/// Its text may define a symbol, which a second copy would define again.
bool is_assembly_with_text(gimple *statement) {
  const auto *assembly = dyn_cast<gasm *>(statement);
  return assembly && *gimple_asm_string(assembly) != '\0';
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

/// The functions that a second copy, its other calling convention or its late binding would break.
struct Hazards {
  std::set<cgraph_node *> pass_wide_vectors; ///< Themselves, or through what may be inlined.
  std::set<cgraph_node *> hold_assembly;     ///< Likewise.
  std::set<cgraph_node *> run_in_resolvers;
};

Hazards find_hazards() {
  std::vector<cgraph_node *> passing;
  std::vector<cgraph_node *> holding;
  std::vector<cgraph_node *> ifuncs;
  cgraph_node *node = nullptr;
  FOR_EACH_DEFINED_FUNCTION(node) {
    if (node->ifunc_resolver)
      ifuncs.push_back(node);
    if (!node->has_gimple_body_p())
      continue;
    if (takes_wide_vector(node->decl) ||
        any_statement(DECL_STRUCT_FUNCTION(node->decl), passes_wide_vector))
      passing.push_back(node);
    if (any_statement(DECL_STRUCT_FUNCTION(node->decl), is_assembly_with_text))
      holding.push_back(node);
  }
  return {closure(passing, true), closure(holding, true), closure(ifuncs, false)};
}

/// Whether the function has an attribute, other than those known to mean the same on a clone.
bool has_unusual_attribute(tree decl) {
  static const std::set<std::string_view> harmless = {
      "visibility", "noinline",        "hot",        "nothrow",  "leaf",
      "pure",       "const",           "malloc",     "nonnull",  "unused",
      "noreturn",   "aligned",         "deprecated", "optimize", "warn_unused_result",
      "nodiscard",  "maybe_unused",    "flatten",    "access",   "format",
      "alloc_size", "returns_nonnull", "fn spec"};
  // A dispatcher loses the type's attributes, and with them a calling convention such as ms_abi.
  for (tree list : {DECL_ATTRIBUTES(decl), TYPE_ATTRIBUTES(TREE_TYPE(decl))})
    for (tree attribute = list; attribute; attribute = TREE_CHAIN(attribute))
      if (!harmless.contains(IDENTIFIER_POINTER(get_attribute_name(attribute))))
        return true;
  return false;
}

/// An ifunc has no one address: code gets its PLT entry or its choice, by the kind of relocation.
bool address_may_be_compared(const cgraph_node *node) {
  return TREE_PUBLIC(node->decl) || node->address_taken;
}

/// GCC takes it that no call through a dispatcher throws, and drops the callers' handlers.
bool may_throw(const cgraph_node *node) {
  return !TREE_NOTHROW(node->decl) &&
         any_statement(DECL_STRUCT_FUNCTION(node->decl), [&](gimple *statement) {
           return stmt_can_throw_external(DECL_STRUCT_FUNCTION(node->decl), statement);
         });
}

const char *reason_not_to_clone(cgraph_node *node, const Hazards &hazards) {
  tree decl = node->decl;
  if (DECL_COMDAT(decl) || DECL_WEAK(decl) || DECL_EXTERNAL(decl))
    return "another file may define it too";
  if (DECL_DECLARED_INLINE_P(decl))
    return "it is declared inline";
  if (stdarg_p(TREE_TYPE(decl)) && address_may_be_compared(node))
    return "its variable arguments cannot be passed on";
  if (DECL_VIRTUAL_P(decl) || DECL_STATIC_CHAIN(decl) || DECL_STATIC_CONSTRUCTOR(decl) ||
      DECL_STATIC_DESTRUCTOR(decl) || node->has_aliases_p() ||
      (DECL_NAME(decl) && MAIN_NAME_P(DECL_NAME(decl))))
    return "it is not called by its name alone";
  if (has_unusual_attribute(decl) || DECL_FUNCTION_VERSIONED(decl) ||
      !tree_versionable_function_p(decl))
    return "it cannot be copied as it is";
  if (may_throw(node))
    return "it may throw an exception";
  if (hazards.pass_wide_vectors.contains(node))
    return "a clone would pass wide vectors in other registers";
  if (hazards.hold_assembly.contains(node))
    return "a clone would repeat an asm statement";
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

/// Replaces a fused multiply that adds in some lanes and subtracts in the others.
void unfuse(gimple_stmt_iterator *at, bool even_lanes_add) {
  const gimple *call = gsi_stmt(*at);
  tree result = gimple_call_lhs(call);
  tree type = TREE_TYPE(result);
  gimple_seq steps = nullptr;
  tree product =
      gimple_build(&steps, MULT_EXPR, type, gimple_call_arg(call, 0), gimple_call_arg(call, 1));
  tree sum = gimple_build(&steps, PLUS_EXPR, type, product, gimple_call_arg(call, 2));
  tree difference = gimple_build(&steps, MINUS_EXPR, type, product, gimple_call_arg(call, 2));
  gsi_insert_seq_before(at, steps, GSI_SAME_STMT);

  const unsigned lanes = constant_lower_bound(TYPE_VECTOR_SUBPARTS(type));
  vec<constructor_elt, va_gc> *picks = nullptr;
  for (unsigned lane = 0; lane < lanes; ++lane)
    CONSTRUCTOR_APPEND_ELT(picks, nullptr,
                           ssize_int((lane % 2 == 0) == even_lanes_add ? lane : lanes + lane));
  tree mask = build_vector_from_ctor(build_vector_type(ssizetype, lanes), picks);
  gsi_replace(at, gimple_build_assign(result, VEC_PERM_EXPR, sum, difference, mask), true);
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
  if (!default_target_fuses())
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

unsigned undo_contraction(function *fn) {
  if (flag_fp_contract_mode != FP_CONTRACT_OFF)
    return 0;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
      const bool even_lanes_add = gimple_call_internal_p(gsi_stmt(at), IFN_VEC_FMSUBADD);
      if ((even_lanes_add || gimple_call_internal_p(gsi_stmt(at), IFN_VEC_FMADDSUB)) &&
          gimple_call_lhs(gsi_stmt(at)))
        unfuse(&at, even_lanes_add);
    }
  }
  return 0;
}

void silence_automatic_clone(void * /*event*/, void * /*user*/) {
  if (is_automatic_clone(cfun))
    silence_of_clone.emplace();
}

void restore_warnings(void * /*event*/, void * /*user*/) { silence_of_clone.reset(); }

} // namespace superopt::clones
