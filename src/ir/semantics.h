// What each operation computes, written once for the evaluator and for the solver.
//
// An algebra supplies the primitives of SMT-LIB's bit-vector theory over its own kind of word:
//   width, constant, add, sub, mul, mul_high, udiv, urem, bit_and, bit_or, bit_xor, bit_not,
//   shl, lshr, ashr, eq, ult, slt, select, resize (zero-extend or truncate), sign_extend
// Every operation is total, as there: x / 0 is all ones, x % 0 is x, and shifting by the width or
// more shifts everything out. undefined.h says where the machine gives no such guarantee.
#pragma once

#include "ir/bits.h"
#include "ir/op.h"

namespace superopt::ir {

template <class Algebra> class Semantics {
public:
  using Word = typename Algebra::Word;

  explicit Semantics(Algebra &algebra) : m(algebra) {}

  /// The result of `op`, which has `width` bits. Operands that `op` does not take are ignored.
  Word apply(Op op, unsigned width, const Word &a, const Word &b, const Word &c) {
    switch (op) {
    case Op::input:
    case Op::constant: return a;
    case Op::bit_not: return m.bit_not(a);
    case Op::neg: return negate(a);
    case Op::abs: return magnitude(a);
    case Op::popcount: return popcount(a);
    case Op::clz: return leading_zeros(a);
    case Op::ctz: return trailing_zeros(a);
    case Op::bswap: return byte_swap(a);
    case Op::zext:
    case Op::trunc: return m.resize(a, width);
    case Op::sext: return m.sign_extend(a, width);
    case Op::add: return m.add(a, b);
    case Op::sub: return m.sub(a, b);
    case Op::mul: return m.mul(a, b);
    case Op::umulh: return m.mul_high(a, b);
    case Op::smulh: return signed_mul_high(a, b);
    case Op::udiv: return m.udiv(a, b);
    case Op::urem: return m.urem(a, b);
    case Op::sdiv:
      return negate_if(m.bit_xor(negative(a), negative(b)), m.udiv(magnitude(a), magnitude(b)));
    case Op::srem: return negate_if(negative(a), m.urem(magnitude(a), magnitude(b)));
    case Op::bit_and: return m.bit_and(a, b);
    case Op::bit_or: return m.bit_or(a, b);
    case Op::bit_xor: return m.bit_xor(a, b);
    case Op::umin: return m.select(m.ult(a, b), a, b);
    case Op::umax: return m.select(m.ult(a, b), b, a);
    case Op::smin: return m.select(m.slt(a, b), a, b);
    case Op::smax: return m.select(m.slt(a, b), b, a);
    case Op::shl: return m.shl(a, count(b, a));
    case Op::lshr: return m.lshr(a, count(b, a));
    case Op::ashr: return m.ashr(a, count(b, a));
    case Op::rotl: return rotate_left(a, count(b, a));
    case Op::rotr: return rotate_left(a, m.sub(like(a, m.width(a)), count(b, a)));
    case Op::eq: return m.eq(a, b);
    case Op::ne: return m.bit_not(m.eq(a, b));
    case Op::ult: return m.ult(a, b);
    case Op::ule: return m.bit_not(m.ult(b, a));
    case Op::slt: return m.slt(a, b);
    case Op::sle: return m.bit_not(m.slt(b, a));
    case Op::uaddo: return m.ult(m.add(a, b), a);
    case Op::saddo: return m.bit_xor(m.slt(m.add(a, b), a), negative(b));
    case Op::ssubo: return m.bit_xor(m.slt(a, m.sub(a, b)), negative(b));
    case Op::umulo: return m.bit_not(is_zero(m.mul_high(a, b)));
    case Op::smulo:
      return m.bit_not(m.eq(signed_mul_high(a, b), m.ashr(m.mul(a, b), like(a, m.width(a) - 1))));
    case Op::select: return m.select(a, b, c);
    }
    __builtin_unreachable();
  }

private:
  Word like(const Word &model, Bits bits) {
    return m.constant(m.width(model), bits & all_ones(m.width(model)));
  }
  Word is_zero(const Word &a) { return m.eq(a, like(a, 0)); }
  Word negative(const Word &a) { return m.slt(a, like(a, 0)); }
  Word negate(const Word &a) { return m.sub(like(a, 0), a); }
  Word negate_if(const Word &condition, const Word &a) { return m.select(condition, negate(a), a); }
  Word magnitude(const Word &a) { return negate_if(negative(a), a); }

  /// A shift count in the width of `shifted`. Any count past that width becomes the width.
  Word count(const Word &amount, const Word &shifted) {
    const unsigned width = m.width(shifted);
    if (all_ones(m.width(amount)) <= width)
      return m.resize(amount, width);
    return m.select(m.ult(amount, like(amount, width)), m.resize(amount, width),
                    like(shifted, width));
  }

  Word rotate_left(const Word &a, const Word &amount) {
    return m.bit_or(m.shl(a, amount), m.lshr(a, m.sub(like(a, m.width(a)), amount)));
  }

  Word signed_mul_high(const Word &a, const Word &b) {
    const Word zero = like(a, 0);
    return m.sub(m.mul_high(a, b),
                 m.add(m.select(negative(a), b, zero), m.select(negative(b), a, zero)));
  }

  /// Adds neighbouring fields of 1, 2, 4... bits.
  Word popcount(Word a) {
    for (unsigned field = 1; field < m.width(a); field *= 2) {
      const Word low_fields = like(a, alternating_fields[std::countr_zero(field)]);
      a = m.add(m.bit_and(a, low_fields), m.bit_and(m.lshr(a, like(a, field)), low_fields));
    }
    return a;
  }

  Word leading_zeros(const Word &a) {
    const unsigned width = m.width(a);
    Word rest = a;
    Word zeros = like(a, 0);
    for (unsigned step = std::bit_floor(width - 1); step != 0; step /= 2) {
      const Word clear = is_zero(m.lshr(rest, like(a, width - step)));
      zeros = m.select(clear, m.bit_or(zeros, like(a, step)), zeros);
      rest = m.select(clear, m.shl(rest, like(a, step)), rest);
    }
    return m.select(is_zero(a), like(a, width), zeros);
  }

  Word trailing_zeros(const Word &a) {
    const unsigned width = m.width(a);
    Word rest = a;
    Word zeros = like(a, 0);
    for (unsigned step = std::bit_floor(width - 1); step != 0; step /= 2) {
      const Word clear = is_zero(m.bit_and(rest, like(a, all_ones(step))));
      zeros = m.select(clear, m.bit_or(zeros, like(a, step)), zeros);
      rest = m.select(clear, m.lshr(rest, like(a, step)), rest);
    }
    return m.select(is_zero(a), like(a, width), zeros);
  }

  Word byte_swap(const Word &a) {
    Word swapped = like(a, 0);
    for (unsigned low = 0; low < m.width(a); low += 8) {
      const Word byte = m.bit_and(m.lshr(a, like(a, low)), like(a, 0xff));
      swapped = m.bit_or(swapped, m.shl(byte, like(a, m.width(a) - 8 - low)));
    }
    return swapped;
  }

  /// 0x55..., 0x33..., 0x0f0f... and so on.
  static constexpr std::array<Bits, 7> alternating_fields = [] {
    std::array<Bits, 7> masks{};
    for (unsigned level = 0; level < masks.size(); ++level)
      masks[level] = ~Bits(0) / ((Bits(1) << (1U << level)) + 1);
    return masks;
  }();

  Algebra &m;
};

} // namespace superopt::ir
