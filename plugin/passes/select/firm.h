// Sees to it that selects become conditional moves, and not branches again.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::select {

void register_firm_selects();

/// Asks for that in the current function.
void keep_selects_firm();

} // namespace superopt::select
