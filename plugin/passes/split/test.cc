#include "plugin/passes/split/test.h"

#include "plugin/gcc/lift.h"
#include "plugin/gcc/source.h"

namespace superopt::split {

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

bool all_hold(const Tests &asked, const Tests &known) {
  return std::ranges::all_of(asked, [&](const Test &test) {
    return std::ranges::any_of(
        known, [&](const Test &other) { return implied_by(other, test) == test.holds; });
  });
}

bool add_if_consistent(const Tests &more, Tests &known) {
  Tests all = known;
  for (const Test &test : more) {
    if (all_hold({test.giving(!test.holds)}, all))
      return false;
    if (!all_hold({test}, all))
      all.push_back(test);
  }
  known = std::move(all);
  return true;
}

std::string describe(const Test &test) {
  if (test.is_equality() && integer_zerop(test.right) && TREE_CODE(test.left) == SSA_NAME &&
      !SSA_NAME_VAR(test.left))
    if (gimple *definition = SSA_NAME_DEF_STMT(test.left); is_comparison(definition))
      if (const std::optional<Test> comparison = test_of(definition))
        return describe(comparison->giving(test.true_code() == NE_EXPR));
  const bool inverts = !test.holds && !HONOR_NANS(test.left);
  const std::string text =
      fmt::format("{} {} {}", source_text(test.left),
                  op_symbol_code(inverts ? test.true_code() : test.code), source_text(test.right));
  return test.holds || inverts ? text : "!(" + text + ")";
}

} // namespace superopt::split
