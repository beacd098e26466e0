#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::compact {

/// Gives the saved registers with the shortest encodings to the values that gain most from them.
unsigned exchange_registers(function *fn);

/// Orders the blocks so that jumps are few and short.
unsigned order_blocks(function *fn);

} // namespace superopt::compact
