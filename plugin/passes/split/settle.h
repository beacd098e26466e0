// Plans versions for state that settles: guess, check cheaply, choose, and only then prove.
#pragma once

#include "plugin/passes/split/plan.h"

#include "prove/prover.h"

namespace superopt::split {

/// Work is taken out of `budget`.
Plan plan_settling(const Subject &subject, prove::Work &budget);

} // namespace superopt::split
