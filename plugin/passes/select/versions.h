// Gives a loop a version with branches and one with selects, and has it choose as it runs.
#pragma once

#include "plugin/passes/select/region.h"

namespace superopt::select {

/// A run that is shorter than this keeps its branches, unless the loop lies in another.
inline constexpr std::int64_t shortest_run = 128;
/// The same for an inner loop, whose runs share what they learn.
inline constexpr std::int64_t shortest_inner_run = 8;

/// How often the body runs unless another exit is taken, as a 64-bit expression. Null if the test
/// at the bottom of the loop does not tell.
tree trip_count(class loop *loop);

/// The loop must be innermost and in loop-closed SSA form, which holds again afterwards.
void add_versions(class loop *loop, std::span<const Region> regions);

} // namespace superopt::select
