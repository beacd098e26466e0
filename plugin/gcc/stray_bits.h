// Tells where a flag may be neither true nor false.
//
// GCC reads a flag ahead of its guard where it hoists a load, takes a structure apart or keeps a
// union in a register. The bytes may then be unset or another member's. Operations on flags keep
// the stray bits, yet GCC draws conclusions from the type, and folds `c ? b : 1` to `!c | b`.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

/// Whether some contents of memory are no value of `type`, as for a `bool` or a strict enum.
bool has_spare_bits(tree type);

/// Whether the SSA name takes such a value from bytes as they are.
bool is_raw_flag(tree name);

/// Whether the SSA name is a raw flag, or is computed from one through names that `carries`
/// accepts. True also if there are too many to tell.
bool comes_from_raw_flag(tree name, bool (*carries)(tree));

} // namespace superopt
