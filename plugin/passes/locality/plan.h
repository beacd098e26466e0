// Chooses a new order for a nest, and the sizes from which that pays.
#pragma once

#include "plugin/passes/locality/safety.h"

namespace superopt::locality {

struct Plan {
  /// The loop that becomes the innermost. Its iterations are called lanes.
  Symbol lane = 0;
  /// How many lanes are worked on at a time, or zero for all.
  std::int64_t strip = 0;
  /// For each innermost loop, how many of its iterations one pass over the lanes does.
  std::map<Symbol, unsigned> jam;

  /// The other loop of a tile, where no order suits every access.
  std::optional<Symbol> across;
  std::int64_t tile_rows = 0;
  bool is_backward = false;           ///< The lanes run from the last, so that the stores ascend.
  std::vector<const Access *> staged; ///< Loads whose tile is first transposed into a buffer.

  unsigned improved = 0;        ///< Accesses that stop striding.
  std::vector<tree> size_tests; ///< Booleans, as expressions in invariants.
};

/// Whether some access in an innermost loop strides, as a quick reason to look further.
bool has_striding_access(const Nest &nest);

Plan plan_for(const Nest &nest, const Safety &safety);

} // namespace superopt::locality
