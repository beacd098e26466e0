// Decides how much of the stack a function may spend on buffers.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::locality {

/// In bytes, for the current function. Buffers share the first cache with the data. They must
/// neither exhaust the stack nor set off a warning about it.
std::int64_t buffer_budget();

/// Finds the cycles of the call graph while it is whole: GCC drops it function by function.
void register_cycle_finder(const char *plugin_name);

} // namespace superopt::locality
