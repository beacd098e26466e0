// Writes one segment of a nest as a loop over the lanes.
#pragma once

#include "plugin/passes/locality/contraction.h"
#include "plugin/passes/locality/plan.h"
#include "plugin/passes/locality/scope.h"

namespace superopt::locality {

/// What all parts of a new nest share, and how far writing has got.
struct Site {
  const Nest &nest;
  const Safety &safety;
  const Plan &plan;
  const Contractions &contractions;
  Builder builder;
  Scope::Names invariants = {};
  /// For each loop, its current iteration, or its last if it has ended. For the lanes, the first.
  std::vector<tree> counters = {};
  tree lanes = nullptr; ///< How many there are in the current strip.
  /// The array of each buffered name, and the one-element array of each carried one.
  std::unordered_map<tree, tree> buffers = {};
  /// For each staged load, a pointer to the current row of its tile.
  std::unordered_map<const Access *, tree> staged_rows = {};
  std::vector<tree> all_buffers = {};
  std::vector<tree> results = {}; ///< The new values of `Nest::results`.

  [[nodiscard]] Scope scope() { return {nest, builder, invariants, counters}; }
  /// A local array, which draws no warnings.
  tree new_buffer(tree element, std::int64_t length);
};

/// Each lane runs `copies` successive iterations of the segment's own loop.
void emit_sweep(Site &site, unsigned segment, unsigned copies = 1);

} // namespace superopt::locality
