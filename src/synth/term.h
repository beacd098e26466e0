// Candidate expressions, and their values on a few inputs.
#pragma once

#include "sim/kernel.h"

namespace superopt::synth {

using sim::Lane;

/// The search compares candidates on this many of the samples, and checks matches on all.
inline constexpr std::size_t signature_lanes = 32;
using Signature = std::array<Lane, signature_lanes>;
/// Bit i stands for lane i of a signature.
using LaneSet = std::uint32_t;
inline constexpr LaneSet all_lanes = ~LaneSet(0);

constexpr Lane lane_mask(unsigned width) { return ~Lane(0) >> (sim::lane_width - width); }

/// A number cut or sign-extended from `width` bits to a whole lane.
constexpr Lane sign_extended(Lane bits, unsigned width) {
  const unsigned spare = sim::lane_width - width;
  return Lane(std::int64_t(bits << spare) >> spare);
}

struct Term;

/// A term, or else a constant.
struct Operand {
  const Term *term = nullptr;
  Lane bits = 0;
  unsigned width = 0;
};

/// An operation on operands. Op::input stands for an available value.
struct Term {
  ir::Op op = ir::Op::input;
  unsigned width = 0;
  std::array<Operand, 3> operands{};
  ir::Value available = 0;
};

inline Operand use(const Term &term) { return {&term, 0, term.width}; }
inline Operand constant(Lane bits, unsigned width) {
  return {nullptr, bits & lane_mask(width), width};
}

/// A term of the pool.
struct Entry {
  Signature values;
  Term term;
  unsigned operations; ///< New ones. Conversions of available values are not counted.
  unsigned cost;
  Lane any_bits; ///< All values or-ed together.
  LaneSet truth; ///< For a term of one bit, the lanes in which it is set.
};

/// What a part of the candidate must compute: `values`, in the bits of `care`.
struct WordGoal {
  Signature values;
  Signature care;
  unsigned width;
};

/// The same for one bit.
struct FlagGoal {
  LaneSet set;
  LaneSet clear;

  [[nodiscard]] FlagGoal negated() const { return {clear, set}; }
  [[nodiscard]] bool met_by(LaneSet truth) const {
    return (set & ~truth) == 0 && (clear & truth) == 0;
  }
};

/// Calls `visit` with the number of each lane in the set.
template <class Visitor> void for_each_lane(LaneSet lanes, const Visitor &visit) {
  for (; lanes != 0; lanes &= lanes - 1)
    visit(unsigned(std::countr_zero(lanes)));
}

} // namespace superopt::synth
