// What an allocation costs, in instructions. Each access to a spill slot counts as one more.
#pragma once

#include "plugin/passes/regalloc/hot_loops.h"

namespace superopt::regalloc {

struct LoopScore {
  double cost = 0;   ///< For each iteration.
  double spills = 0; ///< Accesses to spill slots in each iteration.
};

struct Score {
  double cost = 0; ///< For each call.
  std::vector<LoopScore> loops;

  /// Valid just after allocation, with the true block counts.
  static Score measure(std::span<const HotLoop> loops);

  [[nodiscard]] bool spills() const;
  /// Whether a loop spills less and is clearly cheaper, at no clear cost to the others.
  [[nodiscard]] bool beats(const Score &other) const;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LoopScore, cost, spills)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Score, cost, loops)

/// The share of an iteration's cost that is saved, if it is clear and comes with fewer spills.
double gain(const LoopScore &before, const LoopScore &after);

} // namespace superopt::regalloc
