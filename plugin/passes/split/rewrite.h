// Carries out a plan.
#pragma once

#include "plugin/passes/split/plan.h"

namespace superopt::split {

/// A counted loop with fewer iterations than this runs as it was.
inline constexpr unsigned least_iterations = 16;

/// Whether the plan leaves an untouched copy for such runs.
bool keeps_short_copy(const Subject &subject, const Plan &plan);

/// Returns the number of each version's loop, which cleanup may have removed. The subject, its
/// flow and the plan are of no use afterwards.
std::vector<int> rewrite(const Subject &subject, const Plan &plan);

} // namespace superopt::split
