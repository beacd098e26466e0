// What is to be done with one loop's recurrences.
#pragma once

#include "plugin/passes/schedule/chain.h"

#include "report/finding.h"
#include "schedule/leap.h"

namespace superopt::schedule {

struct Plan {
  std::vector<Chain *> chains;
  std::vector<Leap> leaps; ///< One for each chain.
  unsigned length = 0;     ///< Of a block.
  bool is_vector = false;
  /// Shorter loops run as they did: the extra branches would cost what the blocks save.
  unsigned least_iterations = 0;
  double cycles_before = 0; ///< For an iteration, as modelled.
  double cycles_after = 0;  ///< Not modelled for vectors.
};

/// Blocks for the vectorizer, if every chain has a form that it may take.
std::optional<Plan> vector_plan(const LoopBody &body, const Influences &influences,
                                std::span<Chain *const> chains);

/// The best of the unrolled blocks that hold at most `most_statements`, if it clearly saves time.
std::optional<Plan> unrolled_plan(const LoopBody &body, const Influences &influences,
                                  std::span<Chain *const> chains, std::size_t most_statements);

report::Finding finding_for(const Plan &plan);

} // namespace superopt::schedule
