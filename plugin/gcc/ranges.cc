#include "plugin/gcc/ranges.h"

#include "plugin/gcc/flow.h"
#include "plugin/gcc/functions.h"
#include "plugin/gcc/loops.h"
#include "plugin/gcc/statements.h"

namespace superopt {
namespace {

/// Functions, by DECL_UID.
std::unordered_set<unsigned> doubted;
std::unordered_set<unsigned> with_promise_in_loop;
std::unordered_set<unsigned> with_early_test;
std::unordered_set<unsigned> mended;
bool is_unit_mended = false;
/// Concerns the whole unit, since the ranges of arguments pass on to callees.
bool has_merged_part = false;
/// Set from the start of unswitching or loop splitting until the next pass.
std::optional<unsigned> loops_before_copying;

bool is_constant(tree value) { return TREE_CODE(value) == INTEGER_CST; }

bool compares(gimple *statement) {
  return is_a<gcond *>(statement) ||
         (is_gimple_assign(statement) &&
          TREE_CODE_CLASS(gimple_assign_rhs_code(statement)) == tcc_comparison);
}

bool is_tested_for_constant(tree value) {
  return TREE_CODE(value) == SSA_NAME && has_user(value, [](gimple *user) {
           return is_a<gcond *>(user) && is_constant(gimple_cond_rhs(user)) &&
                  (gimple_cond_code(user) == EQ_EXPR || gimple_cond_code(user) == NE_EXPR);
         });
}

bool may_outgrow_range(gphi *phi) {
  tree result = gimple_phi_result(phi);
  if (!INTEGRAL_TYPE_P(TREE_TYPE(result)) || !SSA_NAME_RANGE_INFO(result) ||
      !has_single_use(result) || !has_user(result, compares))
    return false;
  const std::vector<tree> arguments = arguments_of(phi);
  return std::ranges::any_of(arguments, is_constant) &&
         std::ranges::any_of(arguments, is_tested_for_constant);
}

void check_choices(basic_block block) {
  for (gphi *phi : phis_of(block)) {
    if (!may_outgrow_range(phi))
      continue;
    // A choice without a range has none to hand on.
    if (is_unit_mended || mended.contains(DECL_UID(cfun->decl)))
      reset_flow_sensitive_info(gimple_phi_result(phi));
    else
      doubted.insert(DECL_UID(cfun->decl));
  }
}

void check_promise(basic_block block) {
  const gimple *last = last_real_statement(block);
  if (!last || !gimple_call_builtin_p(last, BUILT_IN_UNREACHABLE))
    return;
  doubted.insert(DECL_UID(cfun->decl));
  for (edge e : block->preds)
    if (bb_loop_depth(e->src) > 0)
      with_promise_in_loop.insert(DECL_UID(cfun->decl));
}

void check_blocks(void (*check)(basic_block)) {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) { check(block); }
}

void before_pass(void *pass, void * /*user*/) {
  const char *pass_name = static_cast<opt_pass *>(pass)->name;
  if (!cfun || !pass_name)
    return;
  if (const auto before = std::exchange(loops_before_copying, std::nullopt);
      before && number_of_loops(cfun) > *before) {
    doubted.insert(DECL_UID(cfun->decl));
    with_early_test.insert(DECL_UID(cfun->decl));
  }
  const std::string_view name = pass_name;
  if (BUILDING_GCC_VERSION < 12003 && name == "phiopt")
    check_blocks(check_choices);
  else if (name == "evrp" || name == "vrp" || name == "dom")
    check_blocks(check_promise);
  else if (name == "unswitch" || name == "lsplit")
    loops_before_copying = number_of_loops(cfun);
}

/// Clones and split parts keep the ranges of their origin.
bool is_among(const std::unordered_set<unsigned> &functions, tree function_decl) {
  return functions.contains(DECL_UID(function_decl)) ||
         functions.contains(DECL_UID(DECL_ORIGIN(function_decl)));
}

bool is_doubted(tree function_decl) { return is_among(doubted, function_decl); }

void inherit_doubt(tree callee_decl) {
  if (is_doubted(callee_decl))
    doubted.insert(DECL_UID(current_function_decl));
}

void note_merged_parts(void * /*event*/, void * /*user*/) {
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION(node) {
    if (node->split_part && node->icf_merged)
      has_merged_part = true;
  }
}

} // namespace

void register_ranges(const char *plugin_name) {
  register_callback(plugin_name, PLUGIN_PASS_EXECUTION, before_pass, nullptr);
  watch_inliner(plugin_name, inherit_doubt);
  if (BUILDING_GCC_VERSION < 14000)
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_END, note_merged_parts, nullptr);
}

bool range_is_trusted(tree name) {
  if (has_merged_part)
    return false;
  // A parameter stands in for no other value, so only unswitching takes it beyond a promise.
  return !cfun ||
         !is_among(SSA_NAME_IS_DEFAULT_DEF(name) ? with_promise_in_loop : doubted, cfun->decl);
}

bool has_early_test() { return with_early_test.contains(DECL_UID(cfun->decl)); }

void mend_ranges() {
  if (!mended.insert(DECL_UID(cfun->decl)).second)
    return;
  unsigned version = 0;
  tree name = nullptr;
  FOR_EACH_SSA_NAME(version, name, cfun) {
    if (INTEGRAL_TYPE_P(TREE_TYPE(name)) && !range_is_trusted(name))
      reset_flow_sensitive_info(name);
  }
}

void forget_promises(class loop *loop) {
  std::vector<tree> invariants;
  for (basic_block block : blocks_in(loop))
    for (gimple *statement : statements_of(block))
      std::ranges::copy_if(names_used_by(statement), std::back_inserter(invariants),
                           [&](tree name) { return expr_invariant_in_loop_p(loop, name); });
  forget_promises(std::move(invariants));
}

void forget_promises(std::vector<tree> names) {
  // The doubt does not reach link time, and the promise itself may be gone by then.
  if (!in_lto_p && !is_doubted(cfun->decl))
    return;
  std::vector<tree> pending = std::move(names);
  for (std::unordered_set<tree> seen; !pending.empty();) {
    tree name = pending.back();
    pending.pop_back();
    if (!seen.insert(name).second)
      continue;
    if (INTEGRAL_TYPE_P(TREE_TYPE(name)))
      reset_flow_sensitive_info(name);
    else if (POINTER_TYPE_P(TREE_TYPE(name)) && SSA_NAME_PTR_INFO(name))
      SSA_NAME_PTR_INFO(name)->pt.null = 1;
    // GCC may have hoisted the definition, and would derive the range again from its operands.
    gimple *definition = SSA_NAME_DEF_STMT(name);
    if (is_gimple_assign(definition) && !gimple_vuse(definition))
      std::ranges::copy(names_used_by(definition), std::back_inserter(pending));
  }
}

void mend_ranges_in_unit() { is_unit_mended = true; }

} // namespace superopt
