#include "plugin/gcc/wrapping.h"

namespace superopt {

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

} // namespace superopt
