#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::plan {

/// A hash of the current function's GIMPLE or RTL. It ignores debug information, source positions,
/// strings' text and the numbers that depend on the rest of the unit. Valid until "*free_cfg".
std::uint64_t hash_of_code();

} // namespace superopt::plan
