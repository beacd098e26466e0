// Decides whether a nest's outer loop may move inside the others, and under which run-time tests.
#pragma once

#include "plugin/passes/locality/nest.h"

namespace superopt::locality {

/// A test to make in each iteration of some inner loops, for a load from rows that have no stride.
struct Inspection {
  std::vector<Symbol> loops;
  Polynomial start; ///< Of the row.
  /// Sizetype expressions in invariants.
  tree length;
  tree store_start;
  tree store_length;
};

struct Safety {
  std::vector<tree> tests; ///< Booleans, as expressions in invariants.
  std::vector<Inspection> inspections;
  unsigned overlap_tests = 0;
  /// Segments in which one iteration of the outer loop may depend on another, or whose accesses
  /// the vectorizer could reorder if it were told that none does.
  std::set<unsigned> serial_segments;
  /// Whether no iteration of any loop depends on another through memory.
  bool is_parallel = true;
  /// Loads that no store of the nest reaches.
  std::unordered_set<const Access *> read_only;
  /// Accesses to a place that stays the same in their loop, where nothing else reaches it.
  std::unordered_set<const Access *> cells;
};

Safety prove_safe(const Nest &nest);

} // namespace superopt::locality
