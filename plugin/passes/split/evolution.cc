#include "plugin/passes/split/evolution.h"

#include "plugin/gcc/lift.h"

namespace superopt::split {
namespace {

/// A value that wraps sooner than this is noise, such as a hash, and no index.
constexpr unsigned least_period_bits = 6;
/// Keeps sums and differences of steps far from overflow.
constexpr std::int64_t most_step = 1LL << 40;

unsigned precision_of(tree value) { return TYPE_PRECISION(TREE_TYPE(value)); }

bool is_small_integer(tree value) {
  return is_liftable_type(TREE_TYPE(value)) && precision_of(value) <= 64;
}

bool wraps_seldom(std::int64_t step, unsigned precision) {
  return std::bit_width(std::uint64_t(std::abs(step))) + least_period_bits <= precision + 1;
}

} // namespace

Operation operation_of(const LoopBody &body, tree value) {
  Operation operation;
  if (UNARY_CLASS_P(value) || BINARY_CLASS_P(value) || COMPARISON_CLASS_P(value)) {
    operation.code = TREE_CODE(value);
    for (int i = 0; i < TREE_OPERAND_LENGTH(value); ++i)
      operation.operand[i] = TREE_OPERAND(value, i);
  } else if (auto *assignment = safe_dyn_cast<gassign *>(body.definition(value));
             assignment && !gimple_vuse(assignment)) {
    operation.code = gimple_assign_rhs_code(assignment);
    for (unsigned i = 1; i < gimple_num_ops(assignment); ++i)
      operation.operand[i - 1] = gimple_op(assignment, i);
  }
  return operation;
}

bool widens(tree value, const Operation &operation) {
  return CONVERT_EXPR_CODE_P(operation.code) && INTEGRAL_TYPE_P(TREE_TYPE(value)) &&
         INTEGRAL_TYPE_P(TREE_TYPE(operation.operand[0])) &&
         precision_of(value) > precision_of(operation.operand[0]);
}

void Motion::rely_on(const Motion &other) {
  const auto add = [](std::vector<Mover> &to, const std::vector<Mover> &from) {
    for (const Mover &mover : from)
      if (std::ranges::count(to, mover.value, &Mover::value) == 0)
        to.push_back(mover);
  };
  add(unwrapped, other.unwrapped);
  add(periodic, other.periodic);
}

std::optional<Motion> Evolution::of(tree value) {
  value = outcome_.resolve(value);
  if (!is_small_integer(value))
    return std::nullopt;
  if (const auto found = known_.find(value); found != known_.end())
    return found->second;
  std::optional<Motion> motion = analyze(value);
  if (motion) {
    motion->step = sext_hwi(motion->step, precision_of(value));
    if (motion->step < -most_step || motion->step > most_step)
      motion.reset();
  }
  return known_[value] = motion;
}

std::optional<Motion> Evolution::without_wrapping(tree value) {
  std::optional<Motion> motion = of(value);
  if (!motion || motion->step == 0)
    return motion;
  if (!wraps_seldom(motion->step, precision_of(value)))
    return std::nullopt;
  value = outcome_.resolve(value);
  if (!overflow_is_undefined(value))
    motion->rely_on({.unwrapped = {{value, motion->step}}});
  return motion;
}

/// Only of the state itself. A sum may overflow in early iterations that make no use of it.
bool Evolution::overflow_is_undefined(tree value) const {
  const LoopBody &body = outcome_.body();
  gphi *phi = body.as_state(body.definition(value));
  if (!phi || !nowrap_type_p(TREE_TYPE(value)) ||
      (POINTER_TYPE_P(TREE_TYPE(value)) && flag_wrapv_pointer))
    return false;
  const Operation update = operation_of(body, outcome_.resolve(body.next(phi)));
  return (update.code == PLUS_EXPR || update.code == POINTER_PLUS_EXPR) &&
         update.operand[0] == value;
}

bool Evolution::is_counter(tree value) {
  const std::optional<Motion> motion = of(value);
  return motion && motion->step != 0 && motion->unwrapped.empty() && motion->periodic.empty();
}

std::optional<Motion> Evolution::analyze(tree value) {
  const LoopBody &body = outcome_.body();
  if (TREE_CODE(value) == SSA_NAME ? body.is_invariant(value) : is_gimple_min_invariant(value))
    return Motion{};
  if (std::ranges::count(held_, body.definition(value)) != 0)
    return Motion{};
  if (gphi *phi = body.as_state(body.definition(value)))
    return of_state(phi);

  const Operation operation = operation_of(body, value);
  const auto [a, b, unused] = operation.operand;
  if (operation.code == ERROR_MARK)
    return std::nullopt;
  if (widens(value, operation))
    return without_wrapping(a);
  std::optional<Motion> motion = of(a);
  const std::optional<Motion> second = b ? of(b) : Motion{};
  if (!motion || !second || operation.operand[2])
    return std::nullopt;
  motion->rely_on(*second);
  if (motion->step == 0 && second->step == 0)
    return motion;

  const auto scaled = [&](std::uint64_t factor, std::uint64_t addend = 0) {
    motion->step = std::int64_t(std::uint64_t(motion->step) * factor + addend);
    return motion;
  };
  const bool by_constant = b && TREE_CODE(b) == INTEGER_CST;
  switch (operation.code) {
  case NOP_EXPR:
  case CONVERT_EXPR: return precision_of(value) <= precision_of(a) ? motion : std::nullopt;
  case PLUS_EXPR:
  case POINTER_PLUS_EXPR: return scaled(1, second->step);
  case MINUS_EXPR:
  case POINTER_DIFF_EXPR: return scaled(1, -second->step);
  case NEGATE_EXPR:
  case BIT_NOT_EXPR: return scaled(-1);
  case MULT_EXPR: return by_constant ? scaled(TREE_INT_CST_LOW(b)) : std::nullopt;
  case LSHIFT_EXPR:
    return by_constant && wi::ltu_p(wi::to_wide(b), precision_of(value))
               ? scaled(1ULL << TREE_INT_CST_LOW(b))
               : std::nullopt;
  case TRUNC_MOD_EXPR:
  case BIT_AND_EXPR: return sees_periods_ ? of_periodic(value, operation) : std::nullopt;
  default: return std::nullopt;
  }
}

std::optional<Motion> Evolution::of_state(gphi *phi) {
  if (outcome_.is_frozen(phi))
    return Motion{};
  const LoopBody &body = outcome_.body();
  std::uint64_t step = 0;
  for (tree value = outcome_.resolve(body.next(phi)); value != gimple_phi_result(phi);) {
    const auto [code, operand] = operation_of(body, value);
    const bool adds = code == PLUS_EXPR || code == POINTER_PLUS_EXPR;
    if (adds && TREE_CODE(operand[1]) == INTEGER_CST)
      step += TREE_INT_CST_LOW(operand[1]);
    else if (!CONVERT_EXPR_CODE_P(code))
      return std::nullopt;
    value = outcome_.resolve(operand[0]);
    if (!is_small_integer(value) || precision_of(value) < precision_of(gimple_phi_result(phi)))
      return std::nullopt;
  }
  return Motion{std::int64_t(step)};
}

std::optional<Motion> Evolution::of_periodic(tree value, const Operation &operation) {
  auto [moving, bound, unused] = operation.operand;
  const bool masks = operation.code == BIT_AND_EXPR;
  const LoopBody &body = outcome_.body();
  if (masks && body.is_invariant(moving))
    std::swap(moving, bound);
  std::optional<Motion> motion = masks ? of(moving) : without_wrapping(moving);
  if (!motion || TREE_CODE(value) != SSA_NAME || !body.is_invariant(bound) ||
      !wraps_seldom(motion->step, precision_of(value)))
    return std::nullopt;
  if (TREE_CODE(bound) == INTEGER_CST) {
    const unsigned bits = masks ? wi::ctz(~wi::to_wide(bound)) : wi::floor_log2(wi::to_wide(bound));
    if (integer_zerop(bound) || !wraps_seldom(motion->step, bits))
      return std::nullopt;
  }
  motion->rely_on({.periodic = {{value, motion->step}}});
  return motion;
}

} // namespace superopt::split
