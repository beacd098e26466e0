// The algebra of semantics.h on the host's integers, one at a time or a vector at a time.
#pragma once

#include <type_traits>

#include "ir/semantics.h"

namespace superopt::ir {

/// `Raw` is `Lane`, or a vector of them. Widths are at most that of `Lane`.
template <class Lane, class Raw = Lane> struct Machine {
  struct Word {
    Raw bits;
    unsigned width;
  };

  static unsigned width(const Word &a) { return a.width; }
  static Word constant(unsigned width, Bits bits) { return {Raw{} + Lane(bits), width}; }
  static Word add(const Word &a, const Word &b) { return wrap(a.bits + b.bits, a.width); }
  static Word sub(const Word &a, const Word &b) { return wrap(a.bits - b.bits, a.width); }
  static Word mul(const Word &a, const Word &b) { return wrap(a.bits * b.bits, a.width); }
  static Word bit_and(const Word &a, const Word &b) { return {a.bits & b.bits, a.width}; }
  static Word bit_or(const Word &a, const Word &b) { return {a.bits | b.bits, a.width}; }
  static Word bit_xor(const Word &a, const Word &b) { return {a.bits ^ b.bits, a.width}; }
  static Word bit_not(const Word &a) { return wrap(~a.bits, a.width); }
  static Word eq(const Word &a, const Word &b) { return truth(a.bits == b.bits); }
  static Word ult(const Word &a, const Word &b) { return truth(a.bits < b.bits); }
  static Word slt(const Word &a, const Word &b) {
    return truth((a.bits ^ top(a.width)) < (b.bits ^ top(a.width)));
  }
  static Word select(const Word &condition, const Word &a, const Word &b) {
    return {b.bits ^ ((a.bits ^ b.bits) & -condition.bits), a.width};
  }
  static Word resize(const Word &a, unsigned width) { return wrap(a.bits, width); }
  static Word sign_extend(const Word &a, unsigned width) {
    return wrap((a.bits ^ top(a.width)) - top(a.width), width);
  }

  static Word shl(const Word &a, const Word &count) {
    return wrap((a.bits << (count.bits % lane_width)) & within(count), a.width);
  }
  static Word lshr(const Word &a, const Word &count) {
    return {(a.bits >> (count.bits % lane_width)) & within(count), a.width};
  }
  static Word ashr(const Word &a, const Word &count) {
    const Word signs = wrap(-(a.bits >> (a.width - 1)), a.width);
    return bit_xor(lshr(bit_xor(a, signs), count), signs);
  }

  static Word udiv(const Word &a, const Word &b) {
    const Raw by_zero = truth(b.bits == 0).bits;
    return wrap((a.bits / (b.bits | by_zero)) | -by_zero, a.width);
  }
  static Word urem(const Word &a, const Word &b) { return sub(a, mul(udiv(a, b), b)); }

  /// Long multiplication, on operands moved so that the high half fills the upper lane.
  static Word mul_high(const Word &a, const Word &b) {
    constexpr unsigned half = lane_width / 2;
    constexpr Lane low = (Lane(1) << half) - 1;
    const Raw x = a.bits << (lane_width - a.width);
    const Raw first = (x >> half) * (b.bits & low) + (((x & low) * (b.bits & low)) >> half);
    const Raw second = (x & low) * (b.bits >> half) + (first & low);
    return {(x >> half) * (b.bits >> half) + (first >> half) + (second >> half), a.width};
  }

private:
  static constexpr unsigned lane_width = sizeof(Lane) * 8;

  static Lane top(unsigned width) { return Lane(1) << (width - 1); }
  static Word wrap(const Raw &bits, unsigned width) {
    return {bits & (~Lane(0) >> (lane_width - width)), width};
  }
  /// Comparing vectors gives all ones where comparing scalars gives 1.
  template <class Comparison> static Word truth(const Comparison &holds) {
    return {Raw(holds) & 1, 1};
  }
  static Raw within(const Word &count) { return -truth(count.bits < lane_width).bits; }
};

} // namespace superopt::ir
