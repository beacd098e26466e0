// Terms are unsigned, and an operation's code goes where that of its left operand does. So what is
// computed from the divisor alone lands in the preparation, and the rest beside the division.
#include "plugin/passes/ipa/reciprocal.h"

#include "plugin/gcc/ranges.h"

namespace superopt::ipa {
namespace {

tree word(unsigned bits) { return build_nonstandard_integer_type(bits, 1); }
unsigned width_of(const Term &a) { return TYPE_PRECISION(a.type); }
Term as(tree type, const Term &a) {
  return {type, a.code, [=] { return gimple_convert(a.code, type, a.value()); }};
}
Term resize(const Term &a, unsigned bits) { return as(word(bits), a); }
Term as_signed(const Term &a) { return as(build_nonstandard_integer_type(width_of(a), 0), a); }
Term sign_extend(const Term &a, unsigned bits) { return resize(as_signed(a), bits); }
Term like(const Term &a, std::int64_t value) { return {build_int_cst(a.type, value), a.code}; }

Term apply(tree_code code, tree type, const Term &a, const Term &b) {
  return {type, a.code, [=] {
            tree left = a.value();
            return gimple_build(a.code, code, type, left, b.value());
          }};
}
Term apply(tree_code code, const Term &a, const Term &b) { return apply(code, a.type, a, b); }
Term operator+(const Term &a, const Term &b) { return apply(PLUS_EXPR, a, b); }
Term operator+(const Term &a, std::int64_t b) { return a + like(a, b); }
Term operator-(const Term &a, const Term &b) { return apply(MINUS_EXPR, a, b); }
Term operator*(const Term &a, const Term &b) { return apply(MULT_EXPR, a, b); }
Term operator/(const Term &a, const Term &b) { return apply(TRUNC_DIV_EXPR, a, b); }
Term operator&(const Term &a, const Term &b) { return apply(BIT_AND_EXPR, a, b); }
Term operator^(const Term &a, const Term &b) { return apply(BIT_XOR_EXPR, a, b); }
Term operator<<(const Term &a, const Term &b) {
  return apply(LSHIFT_EXPR, a, as(integer_type_node, b));
}
Term operator>>(const Term &a, const Term &b) {
  return apply(RSHIFT_EXPR, a, as(integer_type_node, b));
}
Term operator<<(const Term &a, unsigned b) { return a << like(a, b); }
Term operator>>(const Term &a, unsigned b) { return a >> like(a, b); }

/// One or zero, in the type of `a`.
Term test(tree_code code, const Term &a, const Term &b) {
  return as(a.type, apply(code, boolean_type_node, a, b));
}
Term shift_signed(const Term &a, const Term &count) {
  return resize(as_signed(a) >> count, width_of(a));
}
Term sign_of(const Term &a) { return shift_signed(a, like(a, width_of(a) - 1)); }
Term with_sign(const Term &a, const Term &sign) { return (a ^ sign) - sign; }
Term high_product(const Term &a, const Term &b) {
  const unsigned width = width_of(a);
  return resize(resize(a, 2 * width) * resize(b, 2 * width) >> width, width);
}

Term floor_log2(const Term &a) {
  if (TREE_CODE(a.value()) == INTEGER_CST)
    return like(a, tree_floor_log2(a.value()));
  gcall *call = gimple_build_call(builtin_decl_explicit(BUILT_IN_CLZLL), 1,
                                  as(long_long_unsigned_type_node, a).value());
  tree zeros = make_ssa_name(integer_type_node);
  gimple_call_set_lhs(call, zeros);
  gimple_seq_add_stmt_without_update(a.code, call);
  return like(a, 63) - resize({zeros, a.code}, width_of(a));
}

/// floor((2^127 - 1) / d) for a 64-bit `d` whose top bit is set. A 128-bit division would call
/// libgcc, which not every program links.
Term invert_normalized(const Term &d) {
  const Term wide = resize(d, 128);
  const Term top = like(wide, -1) >> 1;
  const auto rest = [&](const Term &m) { return top - resize(m, 128) * wide; };
  // Always too low: by under 2^34, then after each of Newton's steps by under 18, and by at most 1.
  Term m = (like(d, -1) >> 1) / ((d >> 32) + 1) << 32;
  for (int step = 0; step < 2; ++step)
    m = m + (high_product(resize(rest(m) >> 34, 64), m) >> 29);
  return m + 1 - resize((rest(m) - wide) >> 127, 64);
}

bool has_doubtful_range(tree value) {
  return TREE_CODE(value) == SSA_NAME && !range_is_trusted(value);
}

bool may_be_negative(tree value) {
  if (has_doubtful_range(value))
    return !TYPE_UNSIGNED(TREE_TYPE(value));
  if (tree_expr_nonnegative_p(value))
    return false;
  int_range<2> range;
  return !get_global_range_query()->range_of_expr(range, value) || range.undefined_p() ||
         wi::neg_p(range.lower_bound(), SIGNED);
}

/// What `value` was before it was widened.
tree unwidened(tree value) {
  gimple *definition = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
  if (!definition || !is_gimple_assign(definition) ||
      !CONVERT_EXPR_CODE_P(gimple_assign_rhs_code(definition)))
    return value;
  tree from = gimple_assign_rhs1(definition);
  const bool keeps_value = TREE_CODE(from) == SSA_NAME && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(from) &&
                           INTEGRAL_TYPE_P(TREE_TYPE(from)) &&
                           TYPE_PRECISION(TREE_TYPE(from)) < TYPE_PRECISION(TREE_TYPE(value)) &&
                           (TYPE_UNSIGNED(TREE_TYPE(from)) || !TYPE_UNSIGNED(TREE_TYPE(value)));
  return keeps_value ? from : value;
}

/// How many bits hold the magnitude of `value`.
unsigned magnitude_width(tree value) {
  return may_be_negative(value) || has_doubtful_range(value)
             ? TYPE_PRECISION(TREE_TYPE(value))
             : wi::min_precision(get_nonzero_bits(value), UNSIGNED);
}

} // namespace

bool is_division(gimple *statement) {
  if (!is_gimple_assign(statement))
    return false;
  const tree_code code = gimple_assign_rhs_code(statement);
  return (code == TRUNC_DIV_EXPR || code == TRUNC_MOD_EXPR || code == EXACT_DIV_EXPR ||
          code == FLOOR_DIV_EXPR || code == FLOOR_MOD_EXPR) &&
         INTEGRAL_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement)));
}

bool divides_by_variable(gimple *statement) {
  return is_division(statement) && TREE_CODE(gimple_assign_rhs2(statement)) == SSA_NAME;
}

bool has_reciprocal(gassign *division) {
  tree type = TREE_TYPE(gimple_assign_lhs(division));
  return BITS_PER_WORD == 64 && TYPE_PRECISION(type) <= 64 && type_has_mode_precision_p(type) &&
         builtin_decl_explicit_p(BUILT_IN_CLZLL);
}

Reciprocal::Reciprocal(tree divisor, bool in_lanes)
    : width_(std::max<unsigned>(TYPE_PRECISION(TREE_TYPE(divisor)), in_lanes ? 16 : 32)),
      in_lanes_(in_lanes && width_ < 64),
      has_spare_half_(TYPE_PRECISION(TREE_TYPE(divisor)) <= (in_lanes_ ? 8 : 32)),
      is_signed_(!TYPE_UNSIGNED(TREE_TYPE(divisor))),
      divisor_(resize({divisor, &preparation_}, width_)),
      sign_(may_be_negative(divisor) ? sign_of(divisor_) : like(divisor_, 0)),
      magnitude_(with_sign(divisor_, sign_)) {
  magnitude_ = magnitude_ + test(EQ_EXPR, magnitude_, like(magnitude_, 0));
}

const Reciprocal::Scaled &Reciprocal::scaled() {
  if (!scaled_) {
    const Term s = floor_log2(magnitude_);
    const Term normalized = magnitude_ << (like(s, width_ - 1) - s);
    const Term m = width_ == 64 ? invert_normalized(normalized) : [&] {
      const Term wide = resize(normalized, 2 * width_);
      return resize((like(wide, -1) >> 1) / wide, width_);
    }();
    scaled_ = {m, s, test(EQ_EXPR, magnitude_ & (magnitude_ + -1), like(s, 0))};
  }
  return *scaled_;
}

/// floor((2^W - 1) / |d|), where W is 16 bits in lanes and otherwise 64.
Term Reciprocal::fraction() {
  if (!fraction_) {
    const Term wide = resize(magnitude_, in_lanes_ ? 16 : 64);
    fraction_ = like(wide, -1) / wide;
  }
  return *fraction_;
}

Term Reciprocal::unsigned_quotient(const Term &x) {
  if (has_spare_half_)
    return resize(high_product(resize(x, width_of(fraction())) + 1, fraction()), width_);
  // One of m and m + 1 is off by at most 2^s parts in 2^(N+s). If it is m, add 1 to the dividend.
  const auto &[m, s, is_power_of_two] = scaled();
  const Term rounds_up = test(GT_EXPR, like(m, 0) - m * magnitude_, like(m, 1) << s);
  const Term multiplier = m + rounds_up;
  const Term addend = m & (rounds_up + -1);
  // Narrow lanes have a high product, but are slow to widen and narrow again.
  if (width_ == 16)
    return (high_product(x, multiplier) + test(GT_EXPR, x * multiplier, addend ^ like(m, -1))) >> s;
  const unsigned wide = 2 * width_;
  const Term product = resize(x, wide) * resize(multiplier, wide) + resize(addend, wide);
  if (width_ == 64)
    return resize(product >> 64, 64) >> s;
  return resize(product >> (s + width_), width_);
}

Term Reciprocal::unsigned_remainder(const Term &x) {
  if (in_lanes_)
    return x - unsigned_quotient(x) * magnitude_;
  if (width_ == 32)
    return resize(high_product(resize(x, 64) * (fraction() + 1), resize(magnitude_, 64)), 32);
  // This quotient is right, or one too low.
  const Term rest = x - high_product(x, fraction()) * magnitude_;
  return apply(MIN_EXPR, rest, rest - magnitude_);
}

/// C widens bytes and shorts before it divides, but narrow lanes will do. A divisor that does not
/// fit in them gives zero.
Term Reciprocal::narrow_quotient(const Term &x, unsigned bits, bool may_be_negative) {
  Reciprocal narrow(resize(magnitude_, bits).value(), true);
  const Term fits = resize(test(EQ_EXPR, magnitude_ >> bits, like(magnitude_, 0)), 16);
  const Term sign = may_be_negative ? sign_of(x) : like(x, 0);
  const Term magnitude = with_sign(x, sign);
  const Term result = resize(narrow.unsigned_quotient(magnitude) & (like(fits, 0) - fits), width_);
  const Term made(result.value(), result.code);
  gimple_seq_add_seq_without_update(&preparation_, narrow.take_preparation());
  return with_sign(made, sign_extend(sign ^ resize(sign_, 16), width_));
}

/// For x of at most 2^(N-1), which leaves a bit to spare: the multiplier can always round up.
Term Reciprocal::magnitude_quotient(const Term &x) {
  if (width_ == 16)
    return unsigned_quotient(x);
  const auto &[m, s, is_power_of_two] = scaled();
  const Term multiplier = (m >> is_power_of_two) + 1;
  const Term product = resize(x, 2 * width_) * resize(multiplier, 2 * width_);
  return resize(product >> (s + width_ - is_power_of_two), width_);
}

/// The multiplier is strictly too large, so a negative product rounds down to one below the answer.
Term Reciprocal::signed_quotient(const Term &x) {
  const auto &[m, s, is_power_of_two] = scaled();
  if (width_ == 32) {
    const Term multiplier = resize((m >> is_power_of_two) + 1 + is_power_of_two, 64);
    const Term product = sign_extend(x, 64) * with_sign(multiplier, sign_extend(sign_, 64));
    return resize(shift_signed(product, s + 32 - is_power_of_two) + (product >> 63), 32);
  }
  // The multiplier's top bit is set, or for a divisor of 1 the bit above. Adding x stands for it.
  const Term halved = is_power_of_two & test(NE_EXPR, s, like(s, 0));
  const Term multiplier = (m >> halved) + 1 + is_power_of_two;
  const auto widen = [](const Term &a) {
    return as(build_nonstandard_integer_type(128, 0), as_signed(a));
  };
  const Term high = resize(widen(x) * widen(multiplier) >> 64, 64);
  return shift_signed(high + x, s - halved) - sign_of(x);
}

Term Reciprocal::signed_remainder(const Term &x) {
  if (width_ == 64)
    return x - signed_quotient(x) * magnitude_;
  const Term is_power_of_two = test(EQ_EXPR, magnitude_ & (magnitude_ + -1), like(magnitude_, 0));
  const Term part = sign_extend(x, 64) * (fraction() + 1 + resize(is_power_of_two, 64));
  return resize(high_product(part, resize(magnitude_, 64)), 32) - (sign_of(x) & (magnitude_ + -1));
}

Term Reciprocal::quotient(const Term &x, bool may_be_negative) {
  if (!may_be_negative)
    return with_sign(is_signed_ && in_lanes_ ? magnitude_quotient(x) : unsigned_quotient(x), sign_);
  // SSE2 has no signed multiplication that widens.
  if (in_lanes_) {
    const Term sign = sign_of(x);
    return with_sign(magnitude_quotient(with_sign(x, sign)), sign ^ sign_);
  }
  return width_ == 32 ? signed_quotient(x) : with_sign(signed_quotient(x), sign_);
}

Term Reciprocal::remainder(const Term &x, bool may_be_negative) {
  if (is_signed_ && in_lanes_)
    return x - quotient(x, may_be_negative) * divisor_;
  return may_be_negative ? signed_remainder(x) : unsigned_remainder(x);
}

void Reciprocal::replace(gassign *division) {
  gimple_seq code = nullptr;
  const tree_code operation = gimple_assign_rhs_code(division);
  const bool is_remainder = operation == TRUNC_MOD_EXPR || operation == FLOOR_MOD_EXPR;
  const bool negative = may_be_negative(gimple_assign_rhs1(division));
  const Term x = resize({gimple_assign_rhs1(division), &code}, width_);
  Term result;
  if (tree source = unwidened(gimple_assign_rhs1(division));
      in_lanes_ && width_ == 32 && magnitude_width(source) <= 16) {
    result = narrow_quotient(resize({source, &code}, 16), magnitude_width(source) <= 8 ? 8 : 16,
                             may_be_negative(source));
    result = is_remainder ? x - result * divisor_ : result;
  } else {
    result = is_remainder ? remainder(x, negative) : quotient(x, negative);
  }
  if (is_signed_ && (operation == FLOOR_DIV_EXPR || operation == FLOOR_MOD_EXPR)) {
    const Term rest = is_remainder ? result : x - result * divisor_;
    // Negative where the remainder is not zero and its sign is not the divisor's.
    const Term is_above = sign_of(with_sign(rest, sign_));
    result = result + (is_remainder ? is_above & divisor_ : is_above);
  }
  tree value = as(TREE_TYPE(gimple_assign_lhs(division)), result).value();
  gimple_seq_set_location(code, gimple_location(division));
  gimple_stmt_iterator at = gsi_for_stmt(division);
  gsi_insert_seq_before(&at, code, GSI_SAME_STMT);
  gimple_assign_set_rhs_from_tree(&at, value);
  update_stmt(gsi_stmt(at));
}

} // namespace superopt::ipa
