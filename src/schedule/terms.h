// Expressions of a loop, with how often each changes and the integers that it can be.
#pragma once

#include <unordered_map>

#include "ir/graph.h"

namespace superopt::schedule {

enum class Varies : std::uint8_t { never, by_iteration, with_state };

struct Range {
  ir::SignedBits low = 0;
  ir::SignedBits high = 0;
  [[nodiscard]] bool within(const Range &outer) const {
    return low >= outer.low && high <= outer.high;
  }
};

inline Range unsigned_range(unsigned width) { return {0, ir::SignedBits(ir::all_ones(width))}; }
inline Range signed_range(unsigned width) {
  return {-ir::SignedBits(ir::sign_bit(width)), ir::SignedBits(ir::sign_bit(width)) - 1};
}

/// Values are up to 64 bits wide.
class Terms : public ir::Graph {
public:
  /// Says how an input varies, which is otherwise never. It must come before any question.
  void declare(ir::Value input, Varies how) { varies_[input] = how; }
  ir::Value unknown(unsigned width, Varies how);
  /// An input that has the width and the range of `model`.
  ir::Value unknown_like(ir::Value model, Varies how);
  void assume(ir::Value input, Range range);

  Varies varies(ir::Value value);
  /// The value, read as unsigned or as signed, lies in this range.
  Range range(ir::Value value, bool is_signed = false);
  ir::Bits most(ir::Value value) { return ir::Bits(range(value).high); }

  // These fold constants, zeros and ones.
  ir::Value sum(ir::Value a, ir::Value b);
  ir::Value product(ir::Value a, ir::Value b);
  ir::Value resized(ir::Value a, unsigned to_width, bool is_signed = false);

private:
  /// Holds an integer that is congruent to the value.
  Range congruent_range(ir::Value value);

  std::unordered_map<ir::Value, Varies> varies_;
  std::unordered_map<ir::Value, Range> assumed_;
  std::unordered_map<ir::Value, Range> ranges_;
};

} // namespace superopt::schedule
