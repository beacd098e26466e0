// A way to allocate one function's registers.
#pragma once

#include "plugin/passes/regalloc/hot_loops.h"

namespace superopt::regalloc {

struct Strategy {
  bool lifts_counts = false; ///< Shows each starved loop as hot as the hottest block.
  bool splits_ranges = false;
  std::optional<ira_region> region;
  std::optional<ira_algorithm> algorithm;

  [[nodiscard]] std::string description() const;
};

/// Has the allocator follow a strategy, from construction until restore().
class StrategyInForce {
public:
  StrategyInForce(const Strategy &strategy, std::span<const HotLoop> loops);
  /// Puts back the flags and the block counts.
  void restore() const;

private:
  void lift_counts(std::span<const HotLoop> loops);

  ira_region region_ = flag_ira_region;
  ira_algorithm algorithm_ = flag_ira_algorithm;
  std::unordered_map<BlockId, profile_count> counts_;
};

} // namespace superopt::regalloc
