#include "plugin/passes/clones/rounding.h"

#include "plugin/gcc/functions.h"
#include "plugin/gcc/reals.h"
#include "plugin/gcc/statements.h"
#include "plugin/options.h"
#include "plugin/passes/clones/source_facts.h"

namespace superopt::clones {
namespace {

/// Whether the command line's target has fused multiply-add.
bool default_target_fuses() {
  return direct_internal_fn_supported_p(IFN_FMA, double_type_node, OPTIMIZE_FOR_SPEED);
}

bool computes_with_floats(gimple *statement) {
  const auto is_float = [](tree value) { return value && FLOAT_TYPE_P(TREE_TYPE(value)); };
  return is_float(gimple_get_lhs(statement)) && !gimple_assign_single_p(statement);
}

/// Its callees count, since GCC may inline them along with it.
bool leads_to(cgraph_node *node, bool (*is_wanted)(gimple *)) {
  return std::ranges::any_of(with_callees({node}), [&](const cgraph_node *reached) {
    function *fn = DECL_STRUCT_FUNCTION(reached->decl);
    return fn && fn->cfg && any_statement(fn, is_wanted);
  });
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

} // namespace

void forbid_contraction(tree decl) {
  if (default_target_fuses())
    return;
  cl_optimization saved{};
  cl_optimization_save(&saved, &global_options, &global_options_set);
  cl_optimization_restore(&global_options, &global_options_set, opts_for_fn(decl));
  flag_fp_contract_mode = FP_CONTRACT_OFF;
  DECL_FUNCTION_SPECIFIC_OPTIMIZATION(decl) =
      build_optimization_node(&global_options, &global_options_set);
  cl_optimization_restore(&global_options, &global_options_set, &saved);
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

bool could_round_differently(cgraph_node *node) {
  if (!opt_for_fn(node->decl, flag_unsafe_math_optimizations) &&
      (std::ranges::any_of(with_callees({node}), is_inexact, &cgraph_node::decl) ||
       leads_to(node, is_complex_product)))
    return true;
  if (opt_for_fn(node->decl, flag_fp_contract_mode) != FP_CONTRACT_FAST ||
      !leads_to(node, computes_with_floats))
    return false;
  if (default_target_fuses())
    return true;
  // A caller may be inlined in turn, so any function with more features counts.
  std::vector<cgraph_node *> waiting = {node};
  std::set<cgraph_node *> seen;
  while (!waiting.empty()) {
    const cgraph_node *callee = waiting.back();
    waiting.pop_back();
    for (const cgraph_edge *call = callee->callers; call; call = call->next_caller) {
      if (has_own_target(call->caller) || !options().autoclone.empty() || flag_lto)
        return true;
      if (seen.insert(call->caller).second)
        waiting.push_back(call->caller);
    }
  }
  return false;
}

} // namespace superopt::clones
