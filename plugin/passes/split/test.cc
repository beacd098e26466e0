#include "plugin/passes/split/test.h"

#include "plugin/gcc/lift.h"

namespace superopt::split {
namespace {

std::string printed(tree expression) {
  char *text = print_generic_expr_to_str(expression);
  std::string copy = text;
  free(text);
  return copy;
}

std::string describe(tree operand, unsigned depth) {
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
    return "*" + describe(TREE_OPERAND(operand, 0), depth + 1);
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
    return describe(first, depth);
  if (get_gimple_rhs_class(code) != GIMPLE_BINARY_RHS)
    return printed(operand);
  const std::string left = describe(first, depth + 1);
  tree second = gimple_assign_rhs2(assignment);
  const bool subtracts =
      code == PLUS_EXPR && TREE_CODE(second) == INTEGER_CST && tree_int_cst_sign_bit(second);
  const std::string right = describe(
      subtracts ? wide_int_to_tree(TREE_TYPE(second), -wi::to_wide(second)) : second, depth + 1);
  if (code == MIN_EXPR || code == MAX_EXPR)
    return fmt::format("{}({}, {})", op_symbol_code(code), left, right);

  const std::string whole =
      fmt::format("{} {} {}", left, subtracts ? "-" : op_symbol_code(code), right);
  return depth == 0 && (code == PLUS_EXPR || code == MINUS_EXPR) ? whole : "(" + whole + ")";
}

} // namespace

std::optional<Test> test_of(gimple *statement) {
  std::optional<Test> test;
  if (const auto *branch = dyn_cast<gcond *>(statement)) {
    test = {gimple_cond_code(branch), gimple_cond_lhs(branch), gimple_cond_rhs(branch)};
  } else if (const auto *assignment = dyn_cast<gassign *>(statement)) {
    const tree_code code = gimple_assign_rhs_code(assignment);
    tree first = gimple_assign_rhs1(assignment);
    if (TREE_CODE_CLASS(code) == tcc_comparison)
      test = {code, first, gimple_assign_rhs2(assignment)};
    else if ((code == MIN_EXPR || code == MAX_EXPR) && is_liftable_type(TREE_TYPE(first)))
      test = {code == MIN_EXPR ? LE_EXPR : GE_EXPR, first, gimple_assign_rhs2(assignment)};
    else if (code == COND_EXPR && COMPARISON_CLASS_P(first))
      test = {TREE_CODE(first), TREE_OPERAND(first, 0), TREE_OPERAND(first, 1)};
    else if (code == COND_EXPR)
      test = {NE_EXPR, first, build_zero_cst(TREE_TYPE(first))};
  }
  if (!test)
    return std::nullopt;
  tree type = TREE_TYPE(test->left);
  return INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type) ? test
                                                                                    : std::nullopt;
}

tree choice_of(gassign *assignment, bool result) {
  const tree_code code = gimple_assign_rhs_code(assignment);
  if (TREE_CODE_CLASS(code) == tcc_comparison)
    return constant_boolean_node(result, TREE_TYPE(gimple_assign_lhs(assignment)));
  return gimple_op(assignment, (code == COND_EXPR ? 2 : 1) + (result ? 0 : 1));
}

std::optional<bool> implied_by(const Test &known, const Test &asked) {
  const auto same = [](tree a, tree b) {
    return types_compatible_p(TREE_TYPE(a), TREE_TYPE(b)) && operand_equal_p(a, b);
  };
  tree_code code = asked.code;
  if (same(known.left, asked.right) && same(known.right, asked.left))
    code = swap_tree_comparison(code);
  else if (!same(known.left, asked.left) || !same(known.right, asked.right))
    return std::nullopt;
  if (code == known.code)
    return known.holds;
  if (code == invert_tree_comparison(known.code, HONOR_NANS(known.left)))
    return !known.holds;
  return std::nullopt;
}

std::string describe(tree operand) { return describe(operand, 0); }

std::string describe(const Test &test) {
  const bool inverts = !test.holds && !HONOR_NANS(test.left);
  const std::string text =
      fmt::format("{} {} {}", describe(test.left),
                  op_symbol_code(inverts ? test.true_code() : test.code), describe(test.right));
  return test.holds || inverts ? text : "!(" + text + ")";
}

} // namespace superopt::split
