// Puts a new nest beside the source's, which stays for the cases that fail the run-time tests.
#pragma once

#include "plugin/passes/locality/contraction.h"
#include "plugin/passes/locality/plan.h"

namespace superopt::locality {

/// Gives small sizes an untouched copy of the loops around the nest, so that they pay for one test
/// and not for one in each iteration.
void spare_small_sizes(const Nest &nest, const Plan &plan, location_t location);

/// Afterwards SSA form and dominators hold again, and loops have preheaders and simple latches.
void rewrite(const Nest &nest, const Safety &safety, const Plan &plan,
             const Contractions &contractions, location_t location);

} // namespace superopt::locality
