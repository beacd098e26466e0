// GCC expands a select to a branch if it is nested in another, or on x86 if it yields a
// floating-point value but tests something else, or tests floating-point values for less or equal.
// A comparison that several selects share goes through a register, which doubles their latency.
// This runs last, so that no pass undoes it.
#include "plugin/passes/select/firm.h"

#include "plugin/gcc/selects.h"
#include "plugin/pass.h"
#include "plugin/passes/select/builder.h"

namespace superopt::select {
namespace {

/// The DECL_UID of the last function that has selects of ours.
std::optional<unsigned> requester;

tree opaque(Builder &code, tree value) {
  tree result = make_ssa_name(TREE_TYPE(value));
  code.add(opaque_copy(result, value));
  return result;
}

/// The comparison that decides `choice` within its block, or null.
tree comparison_of(gassign *choice) {
  tree condition = gimple_assign_rhs1(choice);
  if (COMPARISON_CLASS_P(condition))
    return condition;
  gimple *test = TREE_CODE(condition) == SSA_NAME ? SSA_NAME_DEF_STMT(condition) : nullptr;
  if (!test || !is_gimple_assign(test) || gimple_bb(test) != gimple_bb(choice) ||
      TREE_CODE_CLASS(gimple_assign_rhs_code(test)) != tcc_comparison)
    return NULL_TREE;
  return build2(gimple_assign_rhs_code(test), boolean_type_node, gimple_assign_rhs1(test),
                gimple_assign_rhs2(test));
}

/// Gives `choice` its own comparison, in a form that sets flags for it. Returns the mode tested.
machine_mode own_comparison(gassign *choice) {
  tree comparison = comparison_of(choice);
  if (!comparison || contains_abnormal_ssa_name_p(comparison) ||
      !is_selectable(TREE_TYPE(TREE_OPERAND(comparison, 0))))
    return VOIDmode;
  tree_code test = TREE_CODE(comparison);
  tree a = TREE_OPERAND(comparison, 0);
  tree b = TREE_OPERAND(comparison, 1);
  const bool is_awkward = is_x86 && FLOAT_TYPE_P(TREE_TYPE(a));
  Builder code;
  if (is_awkward &&
      (test == LT_EXPR || test == LE_EXPR || test == UNGT_EXPR || test == UNGE_EXPR)) {
    test = swap_tree_comparison(test);
    b = std::exchange(a, opaque(code, b));
  }
  tree condition = make_ssa_name(boolean_type_node);
  code.add(gimple_build_assign(condition, test, a, b));
  const bool needs_two_flags = is_awkward && (test == EQ_EXPR || test == NE_EXPR);
  gimple_assign_set_rhs1(choice, needs_two_flags ? opaque(code, condition) : condition);
  code.insert_before(choice);
  update_stmt(choice);
  return needs_two_flags ? VOIDmode : TYPE_MODE(TREE_TYPE(a));
}

/// Selects the bits of a floating-point value. Returns the new select.
gassign *select_bits(gassign *choice) {
  tree type = TREE_TYPE(gimple_assign_lhs(choice));
  tree bits = build_nonstandard_integer_type(int_size_in_bytes(type) * BITS_PER_UNIT, true);
  Builder code;
  tree a = code.make(VIEW_CONVERT_EXPR, bits, gimple_assign_rhs2(choice));
  tree b = code.make(VIEW_CONVERT_EXPR, bits, gimple_assign_rhs3(choice));
  gassign *result =
      gimple_build_assign(make_ssa_name(bits), COND_EXPR, gimple_assign_rhs1(choice), a, b);
  code.add(result);
  code.insert_before(choice);
  gimple_stmt_iterator at = gsi_for_stmt(choice);
  gimple_assign_set_rhs_from_tree(&at, build1(VIEW_CONVERT_EXPR, type, gimple_assign_lhs(result)));
  update_stmt(gsi_stmt(at));
  return result;
}

/// Whether `choice` may be what keeps a floating-point operation from raising an exception. GCC's
/// combiner would drop it, if the operation's result is selected under the same condition.
bool quiets_operation(gassign *choice) {
  tree result = gimple_assign_lhs(choice);
  const auto computes_with_reals = [&](gimple *user) {
    tree value = name_defined_by(user);
    return value && !is_a<gphi *>(user) && !gimple_vuse(user) &&
           (FLOAT_TYPE_P(TREE_TYPE(result)) || FLOAT_TYPE_P(TREE_TYPE(value)));
  };
  return flag_trapping_math &&
         (CONSTANT_CLASS_P(gimple_assign_rhs2(choice)) ||
          CONSTANT_CLASS_P(gimple_assign_rhs3(choice))) &&
         has_user(result, computes_with_reals);
}

/// Whether `choice` may be what keeps a load from faulting. The combiner would drop that too.
bool guards_load(gassign *choice) {
  if (!POINTER_TYPE_P(TREE_TYPE(gimple_assign_lhs(choice))))
    return false;
  std::vector<tree> addresses{gimple_assign_lhs(choice)};
  const auto loads = [&](gimple *user) {
    if (tree result = name_defined_by(user); result && is_gimple_assign(user) &&
                                             !gimple_vuse(user) && !is_comparison(user) &&
                                             std::ranges::count(addresses, result) == 0)
      addresses.push_back(result);
    return gimple_assign_load_p(user);
  };
  for (std::size_t i = 0; i < addresses.size(); ++i)
    if (has_user(addresses[i], loads))
      return true;
  return false;
}

unsigned firm_selects(function *fn) {
  std::vector<gassign *> choices;
  for (gimple *choice : statements_that(fn, is_select))
    choices.push_back(as_a<gassign *>(choice));
  auto_bitmap old_conditions;
  for (gassign *&choice : choices) {
    if (tree condition = gimple_assign_rhs1(choice); TREE_CODE(condition) == SSA_NAME)
      bitmap_set_bit(old_conditions, SSA_NAME_VERSION(condition));
    const machine_mode tested = own_comparison(choice);
    tree type = TREE_TYPE(gimple_assign_lhs(choice));
    if (is_x86 && FLOAT_TYPE_P(type) && TYPE_MODE(type) != tested)
      choice = select_bits(choice);
  }
  simple_dce_from_worklist(old_conditions);
  for (gassign *choice : choices)
    if (nests_in_select(choice) || quiets_operation(choice) || guards_load(choice))
      set_apart(choice);
  return 0;
}

} // namespace

void register_firm_selects() {
  add_pass({.name = "*superopt_firm_selects",
            .position = {PASS_POS_INSERT_BEFORE, "optimized"},
            .gate = [](function *fn) { return requester == DECL_UID(fn->decl); },
            .execute = firm_selects});
}

void keep_selects_firm() { requester = DECL_UID(cfun->decl); }

} // namespace superopt::select
