#include "plugin/passes/split/drift.h"

#include "plugin/passes/split/evolution.h"

namespace superopt::split {

std::optional<std::vector<Test>> drift_provisos(const LoopBody &body, const Test &test) {
  gphi *phi = body.as_state(body.definition(test.left));
  tree type = TREE_TYPE(test.left);
  const bool is_above = test.code == GT_EXPR || test.code == GE_EXPR;
  if (!phi || !SCALAR_FLOAT_TYPE_P(type) || DECIMAL_FLOAT_TYPE_P(type) ||
      MODE_COMPOSITE_P(TYPE_MODE(type)) || !body.is_invariant(test.right) ||
      (!is_above && test.code != LT_EXPR && test.code != LE_EXPR))
    return std::nullopt;
  auto [code, operand] = operation_of(body, body.next(phi));
  if (code == PLUS_EXPR && operand[1] == test.left)
    std::swap(operand[0], operand[1]);
  tree step = operand[1];
  if ((code != PLUS_EXPR && code != MINUS_EXPR) || operand[0] != test.left ||
      !body.is_invariant(step))
    return std::nullopt;

  const bool must_rise = is_above == test.holds;
  const bool is_positive = must_rise == (code == PLUS_EXPR);
  REAL_VALUE_TYPE furthest;
  real_maxval(&furthest, is_positive ? 0 : 1, TYPE_MODE(type));
  const std::vector<Test> provisos{
      {is_positive ? GE_EXPR : LE_EXPR, step, build_zero_cst(type)},
      {is_positive ? LE_EXPR : GE_EXPR, step, build_real(type, furthest)}};
  // A variable step is expected to be positive.
  if (TREE_CODE(step) != REAL_CST)
    return is_positive ? std::optional(provisos) : std::nullopt;
  for (const Test &proviso : provisos)
    if (!integer_onep(fold_build2(proviso.code, boolean_type_node, step, proviso.right)))
      return std::nullopt;
  return std::vector<Test>{};
}

std::optional<Test> after_drift(const LoopBody &body, std::span<const Test> tests,
                                const Test &test) {
  const auto is_given = [&](const Test &proviso) {
    return std::ranges::any_of(
        tests, [&](const Test &given) { return implied_by(given, proviso) == true; });
  };
  const std::optional<std::vector<Test>> provisos = drift_provisos(body, test);
  if (!provisos || !std::ranges::all_of(*provisos, is_given))
    return std::nullopt;
  return Test{test.code, body.next(as_a<gphi *>(body.definition(test.left))), test.right,
              test.holds};
}

} // namespace superopt::split
