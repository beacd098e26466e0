// Decides how much of the stack a function may spend on buffers.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::locality {

/// In bytes, for the current function. Buffers share the first cache with the data. They must
/// neither exhaust the stack nor set off a warning about it.
std::int64_t buffer_budget();

/// Whether a buffer in `nest` might get the place in the frame of a variable that is in use.
/// Before version 15, GCC takes a variable for dead from a clobber until it is next named, even if
/// an address that was computed earlier still leads to it (PR90348).
bool may_overlay_a_variable(const class loop *nest);

/// A buffer is in use only within its nest, so no other can overlay it then.
void note_buffer(tree buffer);

/// Finds the cycles of the call graph while it is whole: GCC drops it function by function.
void register_cycle_finder(const char *plugin_name);

} // namespace superopt::locality
