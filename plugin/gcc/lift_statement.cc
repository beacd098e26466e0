// Which statements can be lifted, and what each means.
#include "plugin/gcc/lift.h"

#include "ir/undefined.h"

namespace superopt {

using ir::Op;

namespace {

unsigned precision_of(tree operand) { return TYPE_PRECISION(TREE_TYPE(operand)); }
bool is_signed(tree type) { return !TYPE_UNSIGNED(type) && !POINTER_TYPE_P(type); }
bool is_liftable_operand(tree operand) {
  return (TREE_CODE(operand) == SSA_NAME || is_gimple_min_invariant(operand)) &&
         is_liftable_type(TREE_TYPE(operand));
}

enum class Callee : std::uint8_t {
  unknown,
  popcount,
  parity,
  clz,
  ctz,
  ffs,
  clrsb,
  bswap,
  checked_add,
  checked_sub,
  checked_mul,
  divmod,
};

#define SUPEROPT_BIT_BUILTIN(NAME)                                                                 \
  case CFN_##NAME:                                                                                 \
  case CFN_BUILT_IN_##NAME:                                                                        \
  case CFN_BUILT_IN_##NAME##L:                                                                     \
  case CFN_BUILT_IN_##NAME##LL:                                                                    \
  case CFN_BUILT_IN_##NAME##IMAX

Callee callee_of(const gcall *call) {
  // clang-format off
  switch (gimple_call_combined_fn(call)) {
  SUPEROPT_BIT_BUILTIN(POPCOUNT): return Callee::popcount;
  SUPEROPT_BIT_BUILTIN(PARITY): return Callee::parity;
  SUPEROPT_BIT_BUILTIN(CLZ): return Callee::clz;
  SUPEROPT_BIT_BUILTIN(CTZ): return Callee::ctz;
  SUPEROPT_BIT_BUILTIN(FFS): return Callee::ffs;
  SUPEROPT_BIT_BUILTIN(CLRSB): return Callee::clrsb;
  case CFN_BUILT_IN_BSWAP16:
  case CFN_BUILT_IN_BSWAP32:
  case CFN_BUILT_IN_BSWAP64:
  case CFN_BUILT_IN_BSWAP128: return Callee::bswap;
  case CFN_ADD_OVERFLOW: return Callee::checked_add;
  case CFN_SUB_OVERFLOW: return Callee::checked_sub;
  case CFN_MUL_OVERFLOW: return Callee::checked_mul;
  case CFN_DIVMOD: return Callee::divmod;
  default: return Callee::unknown;
  }
  // clang-format on
}

tree part_type(const gcall *call) { return TREE_TYPE(TREE_TYPE(gimple_call_lhs(call))); }

bool has_uniform_types(const gcall *call) {
  return types_compatible_p(part_type(call), TREE_TYPE(gimple_call_arg(call, 0))) &&
         types_compatible_p(part_type(call), TREE_TYPE(gimple_call_arg(call, 1)));
}

/// A signed width that holds both the exact result of a checked operation and its own result.
unsigned exact_width(const gcall *call) {
  const unsigned a = precision_of(gimple_call_arg(call, 0));
  const unsigned b = precision_of(gimple_call_arg(call, 1));
  const unsigned result = callee_of(call) == Callee::checked_mul ? a + b + 1 : std::max(a, b) + 2;
  return std::max(result, TYPE_PRECISION(part_type(call)) + 1U);
}

bool is_liftable_call(const gcall *call) {
  const Callee callee = callee_of(call);
  // With a second argument, a count of ones is right only for a comparison with 1.
  if (callee == Callee::unknown || (callee == Callee::popcount && gimple_call_num_args(call) > 1))
    return false;
  for (unsigned i = 0; i < gimple_call_num_args(call); ++i)
    if (!is_liftable_operand(gimple_call_arg(call, i)))
      return false;
  if (callee < Callee::checked_add)
    return is_liftable_type(TREE_TYPE(gimple_call_lhs(call))) &&
           precision_of(gimple_call_arg(call, 0)) >= 8;
  return is_liftable_type(part_type(call)) &&
         (has_uniform_types(call) ||
          (callee != Callee::divmod && exact_width(call) <= ir::max_width));
}

/// The call whose pair of results `part` reads, or null.
gcall *pair_producer(tree part) {
  tree pair = TREE_OPERAND(part, 0);
  return TREE_CODE(pair) == SSA_NAME ? dyn_cast<gcall *>(SSA_NAME_DEF_STMT(pair)) : nullptr;
}

bool is_liftable_assignment(const gassign *assignment) {
  tree type = TREE_TYPE(gimple_assign_lhs(assignment));
  tree first = gimple_assign_rhs1(assignment);
  if (!is_liftable_type(type))
    return false;
  const auto operands_from = [&](unsigned index) {
    for (; index < gimple_num_ops(assignment); ++index)
      if (!is_liftable_operand(gimple_op(assignment, index)))
        return false;
    return true;
  };
  // clang-format off
  switch (gimple_assign_rhs_code(assignment)) {
  case REALPART_EXPR: case IMAGPART_EXPR:
    return pair_producer(first) && is_liftable_call(pair_producer(first));
  case VIEW_CONVERT_EXPR: case BIT_FIELD_REF:
    return is_liftable_operand(TREE_OPERAND(first, 0)) && !BYTES_BIG_ENDIAN &&
           type_has_mode_precision_p(TREE_TYPE(TREE_OPERAND(first, 0))) &&
           type_has_mode_precision_p(type) &&
           (TREE_CODE(first) == BIT_FIELD_REF || TYPE_PRECISION(type) == precision_of(TREE_OPERAND(first, 0)));
  CASE_CONVERT:
    // How a pointer is extended is the target's own business.
    return operands_from(1) && (TYPE_PRECISION(type) <= precision_of(first) ||
                                (!POINTER_TYPE_P(type) && !POINTER_TYPE_P(TREE_TYPE(first))));
  case COND_EXPR:
    // GCC 12 can embed the comparison.
    if (COMPARISON_CLASS_P(first))
      return is_liftable_operand(TREE_OPERAND(first, 0)) && operands_from(2);
    return operands_from(1);
  case POINTER_PLUS_EXPR: case POINTER_DIFF_EXPR:
    return operands_from(1) && precision_of(first) == TYPE_PRECISION(type) &&
           precision_of(gimple_assign_rhs2(assignment)) == TYPE_PRECISION(type);
  case PLUS_EXPR: case MINUS_EXPR: case MULT_EXPR: case NEGATE_EXPR: case ABS_EXPR:
    return operands_from(1) && INTEGRAL_TYPE_P(type) && !TYPE_OVERFLOW_TRAPS(type) &&
           !TYPE_OVERFLOW_SANITIZED(type);
  case SSA_NAME: case INTEGER_CST: case ABSU_EXPR: case MIN_EXPR: case MAX_EXPR:
  case BIT_NOT_EXPR: case BIT_AND_EXPR: case BIT_IOR_EXPR: case BIT_XOR_EXPR:
  case LSHIFT_EXPR: case RSHIFT_EXPR: case LROTATE_EXPR: case RROTATE_EXPR:
  case MULT_HIGHPART_EXPR: case WIDEN_MULT_EXPR:
  case WIDEN_MULT_PLUS_EXPR: case WIDEN_MULT_MINUS_EXPR:
  case TRUNC_DIV_EXPR: case FLOOR_DIV_EXPR: case CEIL_DIV_EXPR: case ROUND_DIV_EXPR:
  case TRUNC_MOD_EXPR: case FLOOR_MOD_EXPR: case CEIL_MOD_EXPR: case ROUND_MOD_EXPR:
  case EXACT_DIV_EXPR:
  case EQ_EXPR: case NE_EXPR: case LT_EXPR: case LE_EXPR: case GT_EXPR: case GE_EXPR:
    return operands_from(1);
  default: return false;
  }
  // clang-format on
}

Lifted leaves_remainder(Lifter &lifter, ir::Graph &graph, bool is_signed, Lifted a, Lifted b) {
  const unsigned width = graph.width(a.value);
  const ir::Bits divisor = graph.constant_value(b.value).value_or(0);
  const bool by_power_of_two = divisor != 0 && (divisor & (divisor - 1)) == 0;
  const Lifted rest = by_power_of_two
                          ? lifter.apply(Op::bit_and, a, lifter.constant(width, divisor - 1))
                          : lifter.apply(is_signed ? Op::srem : Op::urem, a, b);
  return lifter.apply(Op::ne, rest, lifter.constant(width, 0));
}

} // namespace

bool is_liftable_type(tree type) {
  // Front ends disagree on which bits a wide boolean sets.
  if (TREE_CODE(type) == BOOLEAN_TYPE)
    return TYPE_PRECISION(type) == 1;
  return (INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type)) && TYPE_PRECISION(type) >= 1 &&
         TYPE_PRECISION(type) <= ir::max_width;
}

bool is_liftable(gimple *statement) {
  if (!is_gimple_assign(statement) && !is_gimple_call(statement))
    return false;
  tree result = gimple_get_lhs(statement);
  if (!result || TREE_CODE(result) != SSA_NAME || gimple_vuse(statement) ||
      gimple_has_side_effects(statement) || stmt_could_throw_p(cfun, statement))
    return false;
  if (auto *call = dyn_cast<gcall *>(statement))
    return is_liftable_call(call);
  return is_liftable_assignment(as_a<gassign *>(statement));
}

Lifted Lifter::lift_converted(tree operand, unsigned width) {
  return resize(lift(operand), width, is_signed(TREE_TYPE(operand)));
}

Lifted Lifter::lift_arithmetic(Op op, gassign *assignment, Lifted a, std::optional<Lifted> b) {
  tree type = TREE_TYPE(gimple_assign_lhs(assignment));
  const Lifted result = b ? apply(op, a, *b) : apply(op, a);
  if (!is_signed(type) || !TYPE_OVERFLOW_UNDEFINED(type))
    return result;
  if (liberties_.may_wrap && liberties_.may_wrap(assignment))
    return result;
  return with_poison(result, ir::signed_overflow_when(graph_, result.value));
}

/// `result`, except where `undefined`. There, `choice` is one of the values that it may have.
Lifted Lifter::lift_partial(gimple *statement, Lifted result, ir::Value undefined,
                            std::optional<Lifted> choice) {
  if (undefined == never_)
    return result;
  if (choice && liberties_.is_doomed && liberties_.is_doomed(statement)) {
    choices_.emplace_back(statement, undefined);
    return *choice;
  }
  return {graph_.choose(undefined, graph_.input(width(result)), result.value), result.poison};
}

Lifted Lifter::lift_shift(Op op, gassign *shift) {
  const Lifted a = lift(gimple_assign_rhs1(shift));
  // With eight bits, a negative count reads as one that is too large for any width.
  tree count = gimple_assign_rhs2(shift);
  const Lifted amount = lift_converted(count, std::max(precision_of(count), 8U));
  const Lifted result = apply(op, a, amount);
  const ir::Value undefined = ir::undefined_when(graph_, result.value);
  // Processors take the count modulo the width.
  std::optional<Lifted> wrapped;
  if (undefined != never_ && std::has_single_bit(width(a))) {
    const ir::Value low_bits = graph_.with_constant(Op::bit_and, amount.value, width(a) - 1);
    wrapped = {graph_.make(op, a.value, low_bits), result.poison};
  }
  return lift_partial(shift, result, undefined, wrapped);
}

/// By a positive constant, as GCC expands it: a shift, and a product with the odd part's inverse.
std::optional<Lifted> Lifter::lift_exact_quotient(bool is_signed, Lifted a, Lifted b) {
  const ir::Bits divisor = graph_.constant_value(b.value).value_or(0);
  if (divisor == 0 || divisor >= ir::sign_bit(std::min(width(a), 64U)))
    return std::nullopt;
  const int zeros = std::countr_zero(std::uint64_t(divisor));
  if (zeros != 0)
    a = apply(is_signed ? Op::ashr : Op::lshr, a, constant(width(a), zeros));
  if (divisor >> zeros == 1)
    return a;
  return apply(Op::mul, a, constant(width(a), ir::inverse(divisor >> zeros)));
}

Lifted Lifter::lift_division(tree_code code, bool is_signed, Lifted a, Lifted b) {
  const auto divide = [&](Op op) {
    const Lifted result = apply(op, a, b);
    return with_poison(result, ir::undefined_when(graph_, result.value));
  };
  const auto quotient = [&] { return divide(is_signed ? Op::sdiv : Op::udiv); };
  const auto remainder = [&] { return divide(is_signed ? Op::srem : Op::urem); };
  if (code == TRUNC_DIV_EXPR)
    return quotient();
  const Lifted rest = remainder();
  if (code == TRUNC_MOD_EXPR)
    return rest;
  const Lifted zero = constant(width(a), 0);
  const Lifted inexact = leaves_remainder(*this, graph_, is_signed, a, b);

  // The other forms may move the truncated quotient one step away from zero.
  const Lifted negative =
      is_signed ? apply(Op::slt, apply(Op::bit_xor, a, b), zero) : constant(1, 0);
  Lifted moves = negative;
  if (code == CEIL_DIV_EXPR || code == CEIL_MOD_EXPR) {
    moves = negation(negative);
  } else if (code == ROUND_DIV_EXPR || code == ROUND_MOD_EXPR) {
    const Lifted left_over = is_signed ? apply(Op::abs, rest) : rest;
    const Lifted divisor = is_signed ? apply(Op::abs, b) : b;
    moves = apply(Op::ule, apply(Op::sub, divisor, left_over), left_over);
  }
  const Lifted down = constant(width(a), ~ir::Bits(0));
  const Lifted away = select(negative, down, constant(width(a), 1));
  const Lifted step = select(apply(Op::bit_and, inexact, moves), away, zero);
  if (code == FLOOR_DIV_EXPR || code == CEIL_DIV_EXPR || code == ROUND_DIV_EXPR)
    return apply(Op::add, quotient(), step);
  return apply(Op::sub, rest, apply(Op::mul, step, b));
}

Lifted Lifter::lift_assignment(gassign *assignment) {
  const tree_code code = gimple_assign_rhs_code(assignment);
  tree type = TREE_TYPE(gimple_assign_lhs(assignment));
  tree first = gimple_assign_rhs1(assignment);
  tree second = gimple_assign_rhs2(assignment);
  const unsigned precision = TYPE_PRECISION(type);
  const bool sign = is_signed(type);

  if (TREE_CODE_CLASS(code) == tcc_comparison)
    return resize(compare(code, first, second), precision, false);
  switch (code) {
  case REALPART_EXPR:
  case IMAGPART_EXPR: return lift_part(pair_producer(first), code == IMAGPART_EXPR);
  case VIEW_CONVERT_EXPR: return lift(TREE_OPERAND(first, 0));
  case BIT_FIELD_REF: {
    const Lifted whole = lift(TREE_OPERAND(first, 0));
    const Lifted position = constant(width(whole), to_bits(TREE_OPERAND(first, 2)));
    return resize(apply(Op::lshr, whole, position), precision, false);
  }
  case COND_EXPR: {
    const Lifted condition =
        COMPARISON_CLASS_P(first)
            ? compare(TREE_CODE(first), TREE_OPERAND(first, 0), TREE_OPERAND(first, 1))
            : compare(NE_EXPR, first, build_zero_cst(TREE_TYPE(first)));
    const Lifted if_true = lift(second);
    return select(condition, if_true, lift(gimple_assign_rhs3(assignment)));
  }
  case LSHIFT_EXPR: return lift_shift(Op::shl, assignment);
  case RSHIFT_EXPR: return lift_shift(sign ? Op::ashr : Op::lshr, assignment);
  case LROTATE_EXPR: return lift_shift(Op::rotl, assignment);
  case RROTATE_EXPR: return lift_shift(Op::rotr, assignment);
  default: break;
  }

  // Conversions and widening products extend their operands. For the rest this changes nothing.
  const Lifted a = lift_converted(first, precision);
  switch (code) {
  case BIT_NOT_EXPR: return precision == 1 ? negation(a) : apply(Op::bit_not, a);
  case NEGATE_EXPR: return lift_arithmetic(Op::neg, assignment, a);
  case ABS_EXPR: return sign ? lift_arithmetic(Op::abs, assignment, a) : a;
  case ABSU_EXPR: return apply(Op::abs, a);
  default: break;
  }
  if (!second)
    return a;

  const Lifted b = lift_converted(second, precision);
  switch (code) {
  case PLUS_EXPR:
  case POINTER_PLUS_EXPR: return lift_arithmetic(Op::add, assignment, a, b);
  case MINUS_EXPR: return lift_arithmetic(Op::sub, assignment, a, b);
  case MULT_EXPR: return lift_arithmetic(Op::mul, assignment, a, b);
  case POINTER_DIFF_EXPR: return apply(Op::sub, a, b);
  case WIDEN_MULT_EXPR: return apply(Op::mul, a, b);
  case WIDEN_MULT_PLUS_EXPR:
  case WIDEN_MULT_MINUS_EXPR: {
    const Lifted base = lift(gimple_assign_rhs3(assignment));
    return apply(code == WIDEN_MULT_PLUS_EXPR ? Op::add : Op::sub, base, apply(Op::mul, a, b));
  }
  case MULT_HIGHPART_EXPR: return apply(sign ? Op::smulh : Op::umulh, a, b);
  case MIN_EXPR: return apply(sign ? Op::smin : Op::umin, a, b);
  case MAX_EXPR: return apply(sign ? Op::smax : Op::umax, a, b);
  case BIT_AND_EXPR: return apply(Op::bit_and, a, b);
  case BIT_IOR_EXPR: return apply(Op::bit_or, a, b);
  case BIT_XOR_EXPR: return apply(Op::bit_xor, a, b);
  case EXACT_DIV_EXPR: {
    const ir::Value inexact = leaves_remainder(*this, graph_, sign, a, b).value;
    const Lifted quotient =
        lift_exact_quotient(sign, a, b).value_or(lift_division(TRUNC_DIV_EXPR, sign, a, b));
    // That of a pointer difference cannot trap, so GCC hoists it as freely as a shift. A caller
    // that rewrites statements would carry its poison over to the code around it.
    return liberties_.is_doomed ? lift_partial(assignment, quotient, inexact, quotient)
                                : with_poison(quotient, inexact);
  }
  default: return lift_division(code, sign, a, b);
  }
}

Lifted Lifter::lift_zero_count(Op op, gcall *call) {
  tree argument = gimple_call_arg(call, 0);
  const unsigned precision = precision_of(gimple_call_lhs(call));
  const Lifted a = lift(argument);
  const Lifted count = resize(apply(op, a), precision, false);
  const Lifted is_zero = apply(Op::eq, a, constant(width(a), 0));
  if (gimple_call_num_args(call) == 2)
    return select(is_zero, lift_converted(gimple_call_arg(call, 1), precision), count);
  if (const std::optional<int> at_zero = implicit_count_at_zero(call, op == Op::clz))
    return select(is_zero, constant(precision, ir::Bits(*at_zero)), count);
  return lift_partial(call, count, is_zero.value, count);
}

Lifted Lifter::lift_call(gcall *call) {
  const Callee callee = callee_of(call);
  if (callee == Callee::clz || callee == Callee::ctz)
    return lift_zero_count(callee == Callee::clz ? Op::clz : Op::ctz, call);
  // The argument of a byte swap may have been promoted.
  const unsigned precision = precision_of(gimple_call_lhs(call));
  if (callee == Callee::bswap)
    return apply(Op::bswap, lift_converted(gimple_call_arg(call, 0), precision));

  const Lifted a = lift(gimple_call_arg(call, 0));
  const Lifted one = constant(width(a), 1);
  Lifted result = a;
  if (callee == Callee::ffs) {
    const Lifted is_zero = apply(Op::eq, a, constant(width(a), 0));
    result = select(is_zero, a, apply(Op::add, apply(Op::ctz, a), one));
  } else if (callee == Callee::clrsb) {
    const Lifted signs = apply(Op::ashr, a, constant(width(a), width(a) - 1));
    result = apply(Op::sub, apply(Op::clz, apply(Op::bit_xor, a, signs)), one);
  } else {
    result = apply(Op::popcount, a);
    if (callee == Callee::parity)
      result = apply(Op::bit_and, result, one);
  }
  return resize(result, precision, false);
}

Lifted Lifter::lift_part(gcall *call, bool second) {
  const Callee callee = callee_of(call);
  const unsigned precision = TYPE_PRECISION(part_type(call));
  const bool sign = is_signed(part_type(call));
  const unsigned working = !second || has_uniform_types(call) ? precision : exact_width(call);
  const Lifted a = lift_converted(gimple_call_arg(call, 0), working);
  const Lifted b = lift_converted(gimple_call_arg(call, 1), working);
  if (callee == Callee::divmod)
    return lift_division(second ? TRUNC_MOD_EXPR : TRUNC_DIV_EXPR, sign, a, b);

  const bool adds = callee == Callee::checked_add;
  const bool subtracts = callee == Callee::checked_sub;
  if (second && working == precision) {
    const Op if_signed = adds ? Op::saddo : subtracts ? Op::ssubo : Op::smulo;
    const Op if_unsigned = adds ? Op::uaddo : subtracts ? Op::ult : Op::umulo;
    return resize(apply(sign ? if_signed : if_unsigned, a, b), precision, false);
  }
  const Lifted exact = apply(adds ? Op::add : subtracts ? Op::sub : Op::mul, a, b);
  if (!second)
    return exact;
  const Lifted stored = resize(resize(exact, precision, sign), working, sign);
  return resize(apply(Op::ne, exact, stored), precision, false);
}

} // namespace superopt
