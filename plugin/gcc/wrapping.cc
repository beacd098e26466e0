#include "plugin/gcc/wrapping.h"

#include "plugin/gcc/statements.h"

namespace superopt {
namespace {

bool shifts_by_variable(gimple *statement) {
  return is_gimple_assign(statement) &&
         (gimple_assign_rhs_code(statement) == LSHIFT_EXPR ||
          gimple_assign_rhs_code(statement) == RSHIFT_EXPR) &&
         TREE_CODE(gimple_assign_rhs2(statement)) == SSA_NAME;
}

/// A mask costs nothing where the machine's shift applies it too.
void limit_count(gimple *shift) {
  const unsigned width = TYPE_PRECISION(TREE_TYPE(gimple_assign_lhs(shift)));
  gimple_seq code = nullptr;
  tree count = gimple_convert(&code, unsigned_type_node, gimple_assign_rhs2(shift));
  count = gimple_build(&code, pow2p_hwi(width) ? BIT_AND_EXPR : MIN_EXPR, unsigned_type_node, count,
                       build_int_cst(unsigned_type_node, width - 1));
  gimple_stmt_iterator at = gsi_for_stmt(shift);
  gsi_insert_seq_before(&at, code, GSI_SAME_STMT);
  gimple_assign_set_rhs2(shift, count);
  update_stmt(shift);
}

/// Returns whether `value` comes from such a shift, and so may have changed.
bool limit_counts(tree value, std::unordered_map<tree, bool> &known) {
  if (TREE_CODE(value) != SSA_NAME || !INTEGRAL_TYPE_P(TREE_TYPE(value)))
    return false;
  if (const auto [found, is_new] = known.emplace(value, false); !is_new)
    return found->second;
  gimple *definition = SSA_NAME_DEF_STMT(value);
  // The source has computed whatever a loop carries.
  if (is_a<gphi *>(definition) ? bb_loop_header_p(gimple_bb(definition))
                               : !is_gimple_assign(definition) || gimple_vuse(definition))
    return false;
  bool may_change = false;
  for (tree operand : names_used_by(definition))
    may_change |= limit_counts(operand, known);
  if (shifts_by_variable(definition)) {
    limit_count(definition);
    may_change = true;
  }
  if (may_change)
    reset_flow_sensitive_info(value);
  return known[value] = may_change;
}

} // namespace

tree made_to_wrap(tree expression) {
  const auto rewrite = [](tree *part, int * /*descend*/, void * /*user*/) -> tree {
    const tree_code code = TREE_CODE(*part);
    if (code != PLUS_EXPR && code != MINUS_EXPR && code != MULT_EXPR && code != NEGATE_EXPR)
      return nullptr;
    tree type = TREE_TYPE(*part);
    if (!INTEGRAL_TYPE_P(type) || TYPE_OVERFLOW_WRAPS(type))
      return nullptr;
    tree wrapping = unsigned_type_for(type);
    TREE_TYPE(*part) = wrapping;
    for (int i = 0; i < TREE_OPERAND_LENGTH(*part); ++i)
      TREE_OPERAND(*part, i) = fold_convert(wrapping, TREE_OPERAND(*part, i));
    *part = build1(NOP_EXPR, type, *part);
    return nullptr;
  };
  expression = unshare_expr(expression);
  walk_tree(&expression, rewrite, nullptr, nullptr);
  return expression;
}

void limit_shift_counts(tree value) {
  std::unordered_map<tree, bool> known;
  limit_counts(value, known);
}

} // namespace superopt
