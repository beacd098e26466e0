// The current function's target, as a table of costs.
#pragma once

#include "plugin/gcc/gcc.h"

#include "synth/costs.h"

namespace superopt {

/// Time if `speed`, and otherwise size. An addition costs synth::instruction in both. Only
/// operations that the target does inline are marked usable.
synth::Costs target_costs(bool speed);

/// The bytes that one unit of the size table stands for.
double bytes_per_cost();

} // namespace superopt
