// Carries out a plan.
#pragma once

#include "plugin/passes/schedule/plan.h"

namespace superopt::schedule {

/// `count` describes the loop's one exit. If it is null, the loop must have no side effect.
/// Returns the loop over the blocks.
class loop *rewrite(const LoopBody &body, const Plan &plan, const tree_niter_desc *count,
                    location_t location);

} // namespace superopt::schedule
