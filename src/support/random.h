#pragma once

#include <cstdint>

namespace superopt {

/// Spreads each bit of `x` over the whole word.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 32)) * 0xd6e8feb86659fd93;
  x = (x ^ (x >> 32)) * 0xd6e8feb86659fd93;
  return x ^ (x >> 32);
}

/// A generator that gives the same numbers on every host, which <random>'s distributions do not.
class Random {
public:
  explicit Random(std::uint64_t seed = 0) : state_(seed) {}

  std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }
  /// A number from 0 to `bound` - 1.
  std::uint32_t below(std::size_t bound) { return std::uint32_t(((next() >> 32) * bound) >> 32); }
  bool one_in(std::uint32_t odds) { return below(odds) == 0; }

private:
  std::uint64_t state_;
};

} // namespace superopt
