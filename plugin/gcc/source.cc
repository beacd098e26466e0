#include "plugin/gcc/source.h"

#include "plugin/gcc/flow.h"

namespace superopt {
namespace {

std::string printed(tree expression) {
  char *text = print_generic_expr_to_str(expression);
  std::string copy = text;
  free(text);
  return copy;
}

std::string text_at_depth(tree operand, unsigned depth) {
  if (TREE_CODE(operand) == INTEGER_CST)
    return ir::to_string(to_bits(operand) & ir::all_ones(TYPE_PRECISION(TREE_TYPE(operand))),
                         TYPE_PRECISION(TREE_TYPE(operand)) +
                             (TYPE_UNSIGNED(TREE_TYPE(operand)) ? 1 : 0));
  if (TREE_CODE(operand) == REAL_CST) {
    std::array<char, 32> digits{};
    real_to_decimal(digits.data(), TREE_REAL_CST_PTR(operand), digits.size(), 7, 1);
    return digits.data();
  }
  if (TREE_CODE(operand) == COMPONENT_REF && DECL_NAME(TREE_OPERAND(operand, 1)))
    return IDENTIFIER_POINTER(DECL_NAME(TREE_OPERAND(operand, 1)));
  if (TREE_CODE(operand) == MEM_REF && integer_zerop(TREE_OPERAND(operand, 1)))
    return "*" + text_at_depth(TREE_OPERAND(operand, 0), depth + 1);
  if (TREE_CODE(operand) != SSA_NAME)
    return printed(operand);

  const auto *assignment = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(operand));
  tree name = SSA_NAME_IDENTIFIER(operand);
  // GCC's own temporaries are named after what they hold, with a dot and a number.
  const std::string_view text = name ? IDENTIFIER_POINTER(name) : "";
  if (name && (text.find('.') == std::string_view::npos || !assignment))
    return std::string(text.substr(0, text.find('.')));
  if (!assignment || depth > 3)
    return printed(operand);
  const tree_code code = gimple_assign_rhs_code(assignment);
  tree first = gimple_assign_rhs1(assignment);
  if (gimple_assign_single_p(assignment) || CONVERT_EXPR_CODE_P(code))
    return text_at_depth(first, depth);
  if (get_gimple_rhs_class(code) != GIMPLE_BINARY_RHS)
    return printed(operand);
  const std::string left = text_at_depth(first, depth + 1);
  tree second = gimple_assign_rhs2(assignment);
  const bool subtracts =
      code == PLUS_EXPR && TREE_CODE(second) == INTEGER_CST && tree_int_cst_sign_bit(second);
  const std::string right = text_at_depth(
      subtracts ? wide_int_to_tree(TREE_TYPE(second), -wi::to_wide(second)) : second, depth + 1);
  if (code == MIN_EXPR || code == MAX_EXPR)
    return fmt::format("{}({}, {})", op_symbol_code(code), left, right);

  const std::string whole =
      fmt::format("{} {} {}", left, subtracts ? "-" : op_symbol_code(code), right);
  return depth == 0 && (code == PLUS_EXPR || code == MINUS_EXPR) ? whole : "(" + whole + ")";
}

} // namespace

std::string source_text(tree operand) { return text_at_depth(operand, 0); }

location_t loop_location(class loop *loop) {
  location_t found = UNKNOWN_LOCATION;
  for (edge exit : get_loop_exit_edges(loop))
    if (gimple *test = last_real_statement(exit->src);
        test && gimple_has_location(test) &&
        (found == UNKNOWN_LOCATION || find_edge(exit->src, loop->latch)))
      found = gimple_location(test);
  return found;
}

} // namespace superopt
