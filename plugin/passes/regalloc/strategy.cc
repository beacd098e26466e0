#include "plugin/passes/regalloc/strategy.h"

#include "plugin/passes/regalloc/live_ranges.h"

namespace superopt::regalloc {

std::string Strategy::description() const {
  std::vector<std::string> parts;
  if (lifts_counts)
    parts.emplace_back("block frequencies rescaled");
  if (splits_ranges)
    parts.emplace_back("live ranges split at its edges");
  if (region)
    parts.emplace_back(*region == IRA_REGION_ONE ? "-fira-region=one" : "-fira-region=all");
  if (algorithm)
    parts.emplace_back("-fira-algorithm=priority");
  return fmt::format("{}", fmt::join(parts, " and "));
}

StrategyInForce::StrategyInForce(const Strategy &strategy, std::span<const HotLoop> loops) {
  if (strategy.splits_ranges)
    split_live_ranges(loops);
  if (strategy.lifts_counts)
    lift_counts(loops);
  flag_ira_region = strategy.region.value_or(region_);
  flag_ira_algorithm = strategy.algorithm.value_or(algorithm_);
}

void StrategyInForce::lift_counts(std::span<const HotLoop> loops) {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    counts_.emplace(id_of(block), block->count);
    for (const HotLoop &loop : loops)
      if (loop.is_starved && loop.ids.contains(id_of(block))) {
        const double share = std::min(frequency_of(block) / loop.frequency, 1.0);
        block->count =
            cfun->cfg->count_max.apply_scale(std::lround(share * BB_FREQ_MAX), BB_FREQ_MAX);
      }
  }
}

void StrategyInForce::restore() const {
  flag_ira_region = region_;
  flag_ira_algorithm = algorithm_;
  if (counts_.empty())
    return;
  std::vector<basic_block> new_blocks;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    if (const auto saved = counts_.find(id_of(block)); saved != counts_.end())
      block->count = saved->second;
    else
      new_blocks.push_back(block);
  }
  // The allocator makes blocks only to split edges.
  for (basic_block added : new_blocks) {
    added->count = profile_count::zero();
    for (edge e : added->preds)
      added->count += e->count();
  }
}

} // namespace superopt::regalloc
