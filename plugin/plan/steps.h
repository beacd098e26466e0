// Runs the passes that a plan adds, under its constructs.
#pragma once

#include "plugin/gcc/gcc.h"

#include "tune/plan.h"

namespace superopt::plan {

/// Runs `steps` before the pass at `place`. With `traces`, returns the passes that changed the
/// code.
tune::Sequence run_steps(const tune::Sequence &steps, std::size_t place, tune::Goal goal,
                         bool traces);

/// Whether the running pass is one that a plan added.
bool in_step();

} // namespace superopt::plan
