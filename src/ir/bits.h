// Bit-vector values. A value of width w keeps its bits above w at zero.
#pragma once

#include <bit>
#include <cstdint>
#include <string>

namespace superopt::ir {

using Bits = unsigned __int128;
using SignedBits = __int128;

inline constexpr unsigned max_width = 128;

constexpr Bits all_ones(unsigned width) {
  return width >= max_width ? ~Bits(0) : (Bits(1) << width) - 1;
}

constexpr Bits sign_bit(unsigned width) { return Bits(1) << (width - 1); }

constexpr SignedBits as_signed(Bits bits, unsigned width) {
  return SignedBits((bits ^ sign_bit(width)) - sign_bit(width));
}

/// The inverse of an odd number under multiplication, by Newton's iteration.
constexpr Bits inverse(Bits odd) {
  Bits guess = odd;
  for (unsigned correct = 3; correct < max_width; correct *= 2)
    guess *= 2 - odd * guess;
  return guess;
}

/// Small numbers in decimal, with a sign if the top bit of a byte or more is set. Others in hex.
std::string to_string(Bits bits, unsigned width);

} // namespace superopt::ir
