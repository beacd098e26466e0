#include "plugin/passes/split/start.h"

#include "plugin/gcc/lift.h"
#include "plugin/gcc/stray_bits.h"
#include "plugin/gcc/wrapping.h"

namespace superopt::split {
namespace {

/// A phi that one branch decides.
struct Choice {
  Test test;
  tree if_true;
  tree if_false;
};

std::optional<Choice> choice_in(gphi *phi) {
  const basic_block join = gimple_bb(phi);
  const basic_block fork = get_immediate_dominator(CDI_DOMINATORS, join);
  auto *branch = safe_dyn_cast<gcond *>(last_real_statement(fork));
  edge if_true = nullptr;
  edge if_false = nullptr;
  if (EDGE_COUNT(join->preds) != 2 || !branch || !test_of(branch) ||
      !extract_true_false_controlled_edges(fork, join, &if_true, &if_false))
    return std::nullopt;
  return Choice{*test_of(branch), PHI_ARG_DEF_FROM_EDGE(phi, if_true),
                PHI_ARG_DEF_FROM_EDGE(phi, if_false)};
}

/// Follows values back to a raw flag that can be loaded ahead of its guard.
class StrayBits {
public:
  bool may_reach(tree value) {
    if (TREE_CODE(value) != SSA_NAME)
      return false;
    if (const auto [found, is_new] = known_.emplace(value, false); !is_new)
      return found->second;
    gimple *definition = SSA_NAME_DEF_STMT(value);
    const bool reaches =
        is_raw_flag(value) ? !gimple_could_trap_p(definition) : may_reach_result_of(definition);
    return known_[value] = reaches;
  }

  /// Whether they have met another variable on the way, other than in `&&` or `||`.
  [[nodiscard]] bool are_mixed() const { return are_mixed_; }

private:
  bool may_reach_result_of(gimple *definition) {
    const bool is_assignment = is_gimple_assign(definition);
    if (is_assignment ? gimple_vuse(definition) != nullptr : !is_a<gphi *>(definition))
      return false;
    tree type = TREE_TYPE(gimple_get_lhs(definition));
    // The source has read whatever went into a number that a loop carries.
    if (!is_assignment && bb_loop_header_p(gimple_bb(definition)) && !has_spare_bits(type))
      return false;
    const std::vector<tree> names = names_used_by(definition);
    bool reaches = false;
    for (tree name : names)
      reaches |= may_reach(name);
    if (reaches && is_assignment && names.size() > 1) {
      const tree_code code = gimple_assign_rhs_code(definition);
      are_mixed_ |=
          TREE_CODE(type) != BOOLEAN_TYPE || (code != BIT_AND_EXPR && code != BIT_IOR_EXPR);
    }
    return reaches;
  }

  std::unordered_map<tree, bool> known_;
  bool are_mixed_ = false;
};

/// Whether the machine computes the operation for all operands.
bool is_total(tree value, const Operation &operation) {
  tree second = operation.operand[1];
  const bool by_constant = second && TREE_CODE(second) == INTEGER_CST;
  // clang-format off
  switch (operation.code) {
  case LSHIFT_EXPR: case RSHIFT_EXPR:
    return by_constant && wi::ltu_p(wi::to_wide(second), TYPE_PRECISION(TREE_TYPE(value)));
  case TRUNC_DIV_EXPR: return by_constant && tree_int_cst_sgn(second) > 0;
  case TRUNC_MOD_EXPR: // See safe_divisor(), whose test GCC must not drop.
    return TYPE_PRECISION(TREE_TYPE(value)) > 1 && !StrayBits().may_reach(second);
  CASE_CONVERT: case SSA_NAME: case PLUS_EXPR: case MINUS_EXPR: case MULT_EXPR: case NEGATE_EXPR:
  case POINTER_PLUS_EXPR: case POINTER_DIFF_EXPR: case MIN_EXPR: case MAX_EXPR: case ABSU_EXPR:
  case BIT_NOT_EXPR: case BIT_AND_EXPR: case BIT_IOR_EXPR: case BIT_XOR_EXPR: case COND_EXPR:
    return true;
  case ABS_EXPR: case FLOAT_EXPR: case RDIV_EXPR:
    return SCALAR_FLOAT_TYPE_P(TREE_TYPE(value));
  default: return TREE_CODE_CLASS(operation.code) == tcc_comparison;
  }
  // clang-format on
}

/// A divisor that cannot trap, and leaves the same remainder wherever there is one.
tree safe_divisor(const Prelude &prelude, tree divisor) {
  limit_shift_counts(divisor);
  tree one = build_one_cst(TREE_TYPE(divisor));
  if (TYPE_UNSIGNED(TREE_TYPE(divisor)))
    return prelude.make(MAX_EXPR, divisor, one);
  tree successor = prelude.make(PLUS_EXPR, unsigned_type_of(divisor), divisor, one);
  return prelude.select(prelude.test(LE_EXPR, successor, one), one, divisor);
}

/// `a code b`, in a form that raises no exception on a quiet NaN, which the loop may never compare.
tree compare(const Prelude &prelude, tree_code code, tree a, tree b) {
  const bool signals = code == LT_EXPR || code == LE_EXPR || code == GT_EXPR || code == GE_EXPR;
  if (!signals || !HONOR_NANS(a) || !flag_trapping_math)
    return prelude.test(code, a, b);
  const tree_code opposite = code == LT_EXPR   ? UNGE_EXPR
                             : code == LE_EXPR ? UNGT_EXPR
                             : code == GT_EXPR ? UNLE_EXPR
                                               : UNLT_EXPR;
  return prelude.unary(BIT_NOT_EXPR, boolean_type_node, prelude.test(opposite, a, b));
}

struct Inspection {
  const Outcome &outcome;
  std::vector<gimple *> &cells;
  std::unordered_set<tree> seen;

  bool may_run_early(gimple *statement) const {
    return outcome.is_sure_to_reach(statement) || !may_fault(statement);
  }

  bool passes(tree value) {
    if (!value || !seen.insert(value).second)
      return true;
    const LoopBody &body = outcome.body();
    value = outcome.resolve(value);
    if (is_gimple_min_invariant(value))
      return true;
    gimple *definition = body.definition(value);
    if (TREE_CODE(value) == SSA_NAME) {
      if (body.flow().maybe_undefined(value) || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(value))
        return false;
      if (!definition || body.as_state(definition))
        return true;
    }
    const auto all_pass = [&](const auto &values) {
      return std::ranges::all_of(values, [&](tree operand) { return passes(operand); });
    };
    if (definition && body.is_cell(definition)) {
      if (std::ranges::count(cells, definition) == 0)
        cells.push_back(definition);
      return may_run_early(definition) && all_pass(names_used_by(definition));
    }
    if (!is_liftable_type(TREE_TYPE(value)) && !SCALAR_FLOAT_TYPE_P(TREE_TYPE(value)))
      return false;
    if (auto *phi = safe_dyn_cast<gphi *>(definition)) {
      const std::optional<Choice> choice = choice_in(phi);
      return choice && gimple_bb(phi)->loop_father == body.loop() &&
             !FLOAT_TYPE_P(TREE_TYPE(choice->test.left)) &&
             all_pass(std::array{choice->test.left, choice->test.right, choice->if_true,
                                 choice->if_false});
    }
    const Operation operation = operation_of(body, value);
    return is_total(value, operation) &&
           (!definition || operation.code == TRUNC_MOD_EXPR || may_run_early(definition)) &&
           all_pass(operation.operand);
  }
};

} // namespace

bool can_compute_ahead(const Outcome &outcome, tree value, std::vector<gimple *> &cells) {
  return Inspection{outcome, cells}.passes(value);
}

bool is_known_ahead(const Outcome &outcome, tree value, std::span<gimple *const> held) {
  std::vector<gimple *> cells(held.begin(), held.end());
  return can_compute_ahead(outcome, value, cells) && cells.size() == held.size();
}

bool may_mislead(const Test &test) {
  StrayBits stray_bits;
  const bool in_left = stray_bits.may_reach(test.left);
  const bool in_right = stray_bits.may_reach(test.right);
  return stray_bits.are_mixed() || ((in_left || in_right) && TREE_CODE(test.left) == SSA_NAME &&
                                    TREE_CODE(test.right) == SSA_NAME);
}

tree Start::value(tree operand) {
  operand = outcome_.resolve(operand);
  if (const auto found = values_.find(operand); found != values_.end())
    return found->second;
  tree computed = compute(operand);
  return values_[operand] = computed;
}

tree Start::comparison(const Test &test) {
  tree left = value(test.left);
  return compare(prelude_, test.code, left, value(test.right));
}

tree Start::compute(tree operand) {
  const LoopBody &body = outcome_.body();
  gimple *definition = body.definition(operand);
  if (!definition && is_gimple_val(operand))
    return unshare_expr(operand);
  if (gphi *phi = body.as_state(definition))
    return body.first(phi);
  if (definition && gimple_vuse(definition))
    return load(definition);
  if (auto *phi = safe_dyn_cast<gphi *>(definition)) {
    const Choice choice = *choice_in(phi);
    tree condition = comparison(choice.test);
    tree if_true = value(choice.if_true);
    return prelude_.select(condition, if_true, value(choice.if_false));
  }

  auto [code, operands] = operation_of(body, operand);
  for (tree &each : operands)
    each = each ? value(each) : nullptr;
  const auto [a, b, c] = operands;
  tree type = TREE_TYPE(operand);
  if (code == COND_EXPR)
    return prelude_.select(a, b, c);
  if (code == TRUNC_MOD_EXPR)
    return prelude_.make(code, type, a, safe_divisor(prelude_, b));
  if (TREE_CODE_CLASS(code) == tcc_comparison)
    return prelude_.convert(type, compare(prelude_, code, a, b));
  if (CONVERT_EXPR_CODE_P(code) || code == SSA_NAME)
    return prelude_.convert(type, a);

  // The loop might not have computed this at all, so it must not overflow.
  code = code == POINTER_PLUS_EXPR ? PLUS_EXPR : code == POINTER_DIFF_EXPR ? MINUS_EXPR : code;
  const bool may_overflow = !FLOAT_TYPE_P(type) && (code == PLUS_EXPR || code == MINUS_EXPR ||
                                                    code == MULT_EXPR || code == NEGATE_EXPR);
  tree working = may_overflow ? unsigned_type_of(operand) : type;
  return prelude_.convert(
      type, b ? prelude_.make(code, working, a, b)
              : prelude_.unary(code, working, may_overflow ? prelude_.convert(working, a) : a));
}

tree Start::load(gimple *cell) {
  for (tree name : names_used_by(cell))
    value(name);
  gimple *copy = gimple_build_assign(make_ssa_name(TREE_TYPE(gimple_assign_lhs(cell))),
                                     unshare_expr(across_iterations(gimple_assign_rhs1(cell))));
  class loop *loop = outcome_.body().loop();
  gphi *memory = get_virtual_phi(loop->header);
  gimple_set_vuse(copy, memory ? outcome_.body().first(memory) : gimple_vuse(cell));
  gimple_set_location(copy, gimple_location(cell));
  suppress_warning(copy);
  prelude_.append(copy);
  ssa_op_iter operands;
  use_operand_p use = nullptr;
  FOR_EACH_SSA_USE_OPERAND(use, copy, operands, SSA_OP_USE) {
    propagate_value(use, value(USE_FROM_PTR(use)));
  }
  update_stmt(copy);
  return gimple_assign_lhs(copy);
}

} // namespace superopt::split
