// CVC5 writes out nested sums and products in full, without sharing what they have in common.
// Thirty squarings become a billion factors, on which it aborts. Its limit on steps does not cover
// this.
#pragma once

#include "ir/graph.h"

namespace superopt::prove {

/// Whether the conditions, written out, would be too large to ask about.
bool expands_too_far(const ir::Graph &graph, std::span<const ir::Value> conditions);

} // namespace superopt::prove
