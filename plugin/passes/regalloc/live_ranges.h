// Splits live ranges at a loop's edges.
#pragma once

#include "plugin/passes/regalloc/hot_loops.h"

namespace superopt::regalloc {

/// Gives each loop its own copies of the pseudo-registers that it shares with other code, so that
/// what the allocator decides for those does not bind it. Skips a loop with an unusual edge.
void split_live_ranges(std::span<const HotLoop> loops);

} // namespace superopt::regalloc
