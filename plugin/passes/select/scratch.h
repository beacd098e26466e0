// Stack memory that takes the stores of arms that are not taken.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::select {

/// The address of the current function's scratch memory, which is made with this size if it is new.
tree scratch_address(unsigned bytes);

void register_scratch();

} // namespace superopt::select
