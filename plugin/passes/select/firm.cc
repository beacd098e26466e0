// GCC expands a select to a branch if it is nested in another, or on x86 if it yields a
// floating-point value but tests something else. A comparison that several selects share goes
// through a register, which doubles their latency. This runs last, so that no pass undoes it.
#include "plugin/passes/select/firm.h"

#include "plugin/pass.h"
#include "plugin/passes/select/builder.h"
#include "plugin/passes/select/region.h"

namespace superopt::select {
namespace {

/// The DECL_UID of the last function that has selects of ours.
std::optional<unsigned> requester;

#ifdef TARGET_SSE_MATH
constexpr bool selects_floats_by_masks = true;
#else
constexpr bool selects_floats_by_masks = false;
#endif

bool is_select(gimple *statement) {
  return is_gimple_assign(statement) && gimple_assign_rhs_code(statement) == COND_EXPR &&
         is_selectable(TREE_TYPE(gimple_assign_lhs(statement)));
}

/// Gives `choice` its own copy of its comparison. Returns the type of what it tests.
tree own_comparison(gassign *choice) {
  tree condition = gimple_assign_rhs1(choice);
  if (COMPARISON_CLASS_P(condition))
    return TREE_TYPE(TREE_OPERAND(condition, 0));
  gimple *test = TREE_CODE(condition) == SSA_NAME ? SSA_NAME_DEF_STMT(condition) : nullptr;
  if (!test || !is_gimple_assign(test) || gimple_bb(test) != gimple_bb(choice) ||
      TREE_CODE_CLASS(gimple_assign_rhs_code(test)) != tcc_comparison)
    return TREE_TYPE(condition);
  if (!has_single_use(condition)) {
    gimple *copy = gimple_copy(test);
    gimple_assign_set_lhs(copy, make_ssa_name(TREE_TYPE(condition)));
    gimple_assign_set_rhs1(choice, gimple_assign_lhs(copy));
    Builder code;
    code.add(copy);
    code.insert_before(choice);
    update_stmt(choice);
  }
  return TREE_TYPE(gimple_assign_rhs1(test));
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

/// Whether expansion may make `name` part of the expression of a select.
bool nests_in_select(tree name) {
  const basic_block block = gimple_bb(SSA_NAME_DEF_STMT(name));
  use_operand_p use = nullptr;
  gimple *user = nullptr;
  while (TREE_CODE(name) == SSA_NAME && single_imm_use(name, &use, &user) &&
         gimple_bb(user) == block && is_gimple_assign(user)) {
    if (is_select(user))
      return true;
    name = gimple_assign_lhs(user);
  }
  return false;
}

/// Passes the result of `choice` through an empty asm, so that it is expanded on its own.
void set_apart(gassign *choice) {
  tree result = gimple_assign_lhs(choice);
  tree inner = make_ssa_name(TREE_TYPE(result));
  const auto operands = [](std::string_view constraint, tree value) {
    vec<tree, va_gc> *list = nullptr;
    tree text = build_string(constraint.size() + 1, constraint.data());
    vec_safe_push(list, build_tree_list(build_tree_list(NULL_TREE, text), value));
    return list;
  };
  const std::string_view output = !FLOAT_TYPE_P(TREE_TYPE(result)) ? "=r"
                                  : selects_floats_by_masks        ? "=x"
                                                                   : "=w";
  gimple_assign_set_lhs(choice, inner);
  update_stmt(choice);
  gasm *fence =
      gimple_build_asm_vec("", operands("0", inner), operands(output, result), nullptr, nullptr);
  SSA_NAME_DEF_STMT(result) = fence;
  gimple_stmt_iterator at = gsi_for_stmt(choice);
  gsi_insert_after(&at, fence, GSI_SAME_STMT);
}

unsigned firm_selects(function *fn) {
  std::vector<gassign *> choices;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    for (gimple *statement : statements_of(block))
      if (is_select(statement))
        choices.push_back(as_a<gassign *>(statement));
  }
  for (gassign *&choice : choices) {
    tree tested = own_comparison(choice);
    tree type = TREE_TYPE(gimple_assign_lhs(choice));
    if (selects_floats_by_masks && FLOAT_TYPE_P(type) && TYPE_MODE(type) != TYPE_MODE(tested))
      choice = select_bits(choice);
  }
  for (gassign *choice : choices)
    if (nests_in_select(gimple_assign_lhs(choice)))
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
