#include "plugin/gcc/selects.h"

namespace superopt {

bool is_selectable(tree type) {
  if (SCALAR_FLOAT_TYPE_P(type))
    return (TYPE_MODE(type) == SFmode || TYPE_MODE(type) == DFmode) &&
           can_conditionally_move_p(TYPE_MODE(type)) && targetm.vector_mode_supported_p(V4SFmode);
  return (INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type)) && TYPE_PRECISION(type) <= BITS_PER_WORD;
}

bool is_select(gimple *statement) {
  return is_gimple_assign(statement) && gimple_assign_rhs_code(statement) == COND_EXPR &&
         is_selectable(TREE_TYPE(gimple_assign_lhs(statement)));
}

bool nests_in_select(gimple *choice) {
  const basic_block block = gimple_bb(choice);
  tree name = gimple_assign_lhs(choice);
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

void set_apart(gimple *choice) {
  tree result = gimple_assign_lhs(choice);
  gimple_assign_set_lhs(choice, make_ssa_name(TREE_TYPE(result)));
  update_stmt(choice);
  gimple_stmt_iterator at = gsi_for_stmt(choice);
  gsi_insert_after(&at, opaque_copy(result, gimple_assign_lhs(choice)), GSI_SAME_STMT);
}

gasm *opaque_copy(tree result, tree value) {
  const auto operands = [](std::string_view constraint, tree operand) {
    vec<tree, va_gc> *list = nullptr;
    tree text = build_string(constraint.size() + 1, constraint.data());
    vec_safe_push(list, build_tree_list(build_tree_list(NULL_TREE, text), operand));
    return list;
  };
  const char *float_register = is_x86 ? "=x" : "=w";
  gasm *copy = gimple_build_asm_vec(
      "", operands("0", value),
      operands(FLOAT_TYPE_P(TREE_TYPE(result)) ? float_register : "=r", result), nullptr, nullptr);
  if (TREE_CODE(result) == SSA_NAME)
    SSA_NAME_DEF_STMT(result) = copy;
  return copy;
}

} // namespace superopt
