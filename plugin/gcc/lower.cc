#include "plugin/gcc/lower.h"

namespace superopt {

using ir::Op;

namespace {

tree type_of(unsigned width, bool is_signed) {
  return width == 1 && !is_signed ? boolean_type_node
                                  : build_nonstandard_integer_type(width, is_signed ? 0 : 1);
}

bool is_signed(Op op) {
  return op == Op::abs || op == Op::sext || op == Op::smulh || op == Op::sdiv || op == Op::srem ||
         op == Op::smin || op == Op::smax || op == Op::ashr || op == Op::slt || op == Op::sle ||
         op == Op::saddo || op == Op::ssubo || op == Op::smulo;
}

tree_code code_of(Op op) {
  switch (op) {
  case Op::bit_not: return BIT_NOT_EXPR;
  case Op::neg: return NEGATE_EXPR;
  case Op::abs: return ABSU_EXPR;
  case Op::add: return PLUS_EXPR;
  case Op::sub: return MINUS_EXPR;
  case Op::mul: return MULT_EXPR;
  case Op::udiv:
  case Op::sdiv: return TRUNC_DIV_EXPR;
  case Op::urem:
  case Op::srem: return TRUNC_MOD_EXPR;
  case Op::bit_and: return BIT_AND_EXPR;
  case Op::bit_or: return BIT_IOR_EXPR;
  case Op::bit_xor: return BIT_XOR_EXPR;
  case Op::umin:
  case Op::smin: return MIN_EXPR;
  case Op::umax:
  case Op::smax: return MAX_EXPR;
  case Op::shl: return LSHIFT_EXPR;
  case Op::lshr:
  case Op::ashr: return RSHIFT_EXPR;
  case Op::rotl: return LROTATE_EXPR;
  case Op::rotr: return RROTATE_EXPR;
  case Op::eq: return EQ_EXPR;
  case Op::ne: return NE_EXPR;
  case Op::ult:
  case Op::slt: return LT_EXPR;
  case Op::ule:
  case Op::sle: return LE_EXPR;
  default: return ERROR_MARK;
  }
}

internal_fn function_of(Op op) {
  switch (op) {
  case Op::popcount: return IFN_POPCOUNT;
  case Op::clz: return IFN_CLZ;
  case Op::ctz: return IFN_CTZ;
  case Op::uaddo:
  case Op::saddo: return IFN_ADD_OVERFLOW;
  case Op::ssubo: return IFN_SUB_OVERFLOW;
  default: return IFN_MUL_OVERFLOW;
  }
}

/// Null if there is none, as in Fortran.
tree byte_swap_function(unsigned width) {
  if (width != 16 && width != 32 && width != 64)
    return nullptr;
  return builtin_decl_explicit(width == 16   ? BUILT_IN_BSWAP16
                               : width == 32 ? BUILT_IN_BSWAP32
                                             : BUILT_IN_BSWAP64);
}

bool has_conditional_move(machine_mode mode) {
#ifdef TARGET_CMOVE // Old x86 has the pattern, which then fails.
  if (!TARGET_CMOVE)
    return false;
#endif
  return can_conditionally_move_p(mode);
}

} // namespace

bool lowers_inline(Op op, unsigned width) {
  scalar_int_mode mode;
  if (width > BITS_PER_WORD || !int_mode_for_size(width, 0).exists(&mode))
    return false;
  // Narrow forms of these are left to GCC's generic expansion, which may jump.
  if (op == Op::select || op == Op::abs || is_min_or_max(op))
    return has_conditional_move(mode) && (op == Op::select || width >= 32);
  if (op == Op::bswap)
    return byte_swap_function(width) != nullptr;
  if (op >= Op::popcount && op <= Op::ctz)
    return direct_internal_fn_supported_p(function_of(op), type_of(width, false),
                                          OPTIMIZE_FOR_BOTH);
  if (op == Op::umulh || op == Op::smulh)
    return width >= 32 && BITS_PER_WORD == 64;
  // GCC expands an overflow check as a jump, which only if-conversion takes out again.
  return !is_overflow_check(op) || (width >= 32 && flag_if_conversion);
}

tree Lowerer::lower(ir::Value value, tree type) {
  if (const auto bits = graph_.constant_value(value)) {
    const std::array<HOST_WIDE_INT, 2> words{HOST_WIDE_INT(*bits), HOST_WIDE_INT(*bits >> 64)};
    return wide_int_to_tree(type, wide_int::from_array(words.data(), 2, ir::max_width));
  }
  if (!trees_[value])
    trees_[value] = build(graph_[value]);
  return gimple_convert(&statements_, location_, type, trees_[value]);
}

tree Lowerer::lower(ir::Value value, bool is_signed) {
  return lower(value, type_of(graph_.width(value), is_signed));
}

Lowerer::Condition Lowerer::comparison(const ir::Node &node) {
  const auto [a, b, unused] = node.operand;
  tree left = lower(a, is_signed(node.op));
  tree right = lower(b, is_signed(node.op));
  if (CONSTANT_CLASS_P(left))
    return {swap_tree_comparison(code_of(node.op)), right, left};
  return {code_of(node.op), left, right};
}

Lowerer::Condition Lowerer::lower_condition(ir::Value value) {
  const ir::Node &node = graph_[value];
  if (!trees_[value] && is_comparison(node.op))
    return comparison(node);
  if (!trees_[value] && node.op == Op::bit_not) {
    const Condition opposite = lower_condition(node.operand[0]);
    return {invert_tree_comparison(opposite.code, false), opposite.left, opposite.right};
  }
  return {NE_EXPR, lower(value, false), boolean_false_node};
}

tree Lowerer::build_cast(const ir::Node &node) {
  const ir::Value a = node.operand[0];
  tree type = type_of(node.width, false);
  tree operand = lower(a, node.op == Op::sext && graph_.width(a) > 1);
  // GCC's folders take a conversion to bool for a test against zero.
  if (node.width == 1) {
    tree wide = TREE_TYPE(operand);
    tree low =
        gimple_build(&statements_, location_, BIT_AND_EXPR, wide, operand, build_one_cst(wide));
    return gimple_build(&statements_, location_, NE_EXPR, type, low, build_zero_cst(wide));
  }
  tree converted = gimple_convert(&statements_, location_, type, operand);
  if (node.op == Op::sext && graph_.width(a) == 1)
    return gimple_build(&statements_, location_, NEGATE_EXPR, type, converted);
  return converted;
}

tree Lowerer::build_high_product(const ir::Node &node) {
  const bool sign = is_signed(node.op);
  const bool is_whole_word = node.width == BITS_PER_WORD;
  tree type = type_of(is_whole_word ? node.width : 2 * node.width, sign);
  tree a = gimple_convert(&statements_, location_, type, lower(node.operand[0], sign));
  tree b = gimple_convert(&statements_, location_, type, lower(node.operand[1], sign));
  if (is_whole_word)
    return gimple_build(&statements_, location_, MULT_HIGHPART_EXPR, type, a, b);
  tree product = gimple_build(&statements_, location_, MULT_EXPR, type, a, b);
  tree high = gimple_build(&statements_, location_, RSHIFT_EXPR, type, product,
                           build_int_cst(integer_type_node, node.width));
  return gimple_convert(&statements_, location_, type_of(node.width, sign), high);
}

tree Lowerer::emit(gimple *statement, tree type) {
  tree result = make_ssa_name(type);
  gimple_set_lhs(statement, result);
  gimple_set_location(statement, location_);
  gimple_seq_add_stmt_without_update(&statements_, statement);
  return result;
}

tree Lowerer::build_call(const ir::Node &node) {
  tree a = lower(node.operand[0], is_signed(node.op));
  tree type = TREE_TYPE(a);
  if (node.op == Op::bswap)
    return emit(gimple_build_call(byte_swap_function(node.width), 1, a), type);
  // A count has its operand's type. An `int` would take an instruction to extend.
  if (arity(node.op) == 1)
    return emit(gimple_build_call_internal(function_of(node.op), 1, a), type);
  tree b = lower(node.operand[1], is_signed(node.op));
  tree pair =
      emit(gimple_build_call_internal(function_of(node.op), 2, a, b), build_complex_type(type));
  tree flag = emit(gimple_build_assign(nullptr, build1(IMAGPART_EXPR, type, pair)), type);
  return gimple_build(&statements_, location_, NE_EXPR, boolean_type_node, flag,
                      build_zero_cst(type));
}

tree Lowerer::build(const ir::Node &node) {
  gcc_assert(node.op != Op::input);
  const auto [a, b, c] = node.operand;
  tree type = type_of(node.width, is_signed(node.op) && node.op != Op::abs);
  if (info(node.op).shape == ir::Shape::cast)
    return build_cast(node);
  if (node.op == Op::umulh || node.op == Op::smulh)
    return build_high_product(node);
  if (node.op == Op::select) {
    tree condition = lower(a, false);
    tree if_true = lower(b, false);
    return gimple_build(&statements_, location_, COND_EXPR, type, condition, if_true,
                        lower(c, false));
  }
  if (is_comparison(node.op)) {
    const auto [code, left, right] = comparison(node);
    return gimple_build(&statements_, location_, code, boolean_type_node, left, right);
  }
  if (code_of(node.op) == ERROR_MARK)
    return build_call(node);
  tree first = lower(a, is_signed(node.op));
  if (arity(node.op) == 1)
    return gimple_build(&statements_, location_, code_of(node.op), type, first);
  tree second = lower(b, is_signed(node.op) && info(node.op).shape != ir::Shape::shift);
  // Folding would turn `(x & 1) << 33` into `(x << 33) & (1 << 33)`, whose constant costs more.
  if ((node.op == Op::shl || node.op == Op::lshr || node.op == Op::ashr) &&
      TREE_CODE(first) == SSA_NAME && TREE_CODE(second) == INTEGER_CST)
    return emit(gimple_build_assign(nullptr, code_of(node.op), first, second), type);
  return gimple_build(&statements_, location_, code_of(node.op), type, first, second);
}

} // namespace superopt
