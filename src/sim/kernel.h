// One operation on many inputs at once.
#pragma once

#include "ir/graph.h"

namespace superopt::sim {

using Lane = std::uint64_t;

inline constexpr unsigned lane_width = 64;
/// Kernels work on this many lanes at a time.
inline constexpr std::size_t vector_lanes = 4;

struct Operation {
  ir::Op op;
  unsigned width;                        ///< Of the result.
  std::array<unsigned, 3> operand_width; ///< 1 past the operation's arity.
};

Operation operation_of(const ir::Graph &graph, ir::Value value);

/// Applies an operation of at most lane_width bits with the host's vector instructions. `count` is
/// a multiple of vector_lanes. Operands past the operation's arity are not read.
void apply_lanes(const Operation &operation, std::size_t count, Lane *result, const Lane *a,
                 const Lane *b = nullptr, const Lane *c = nullptr);

/// Applies an operation of any width to one input.
ir::Bits apply(const Operation &operation, ir::Bits a, ir::Bits b = 0, ir::Bits c = 0);

} // namespace superopt::sim
