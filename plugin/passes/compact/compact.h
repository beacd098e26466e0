#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::compact {

/// Makes pointers to large structures point where offsets from them are short.
unsigned move_origins(function *fn);

/// For PLUGIN_OVERRIDE_GATE. From GCC 15 on, a late pass would move them back.
void keep_origins(void *gate, void *user);

/// Gives the saved registers with the shortest encodings to the values that gain most from them.
unsigned exchange_registers(function *fn);

/// Orders the blocks so that jumps are few and short.
unsigned order_blocks(function *fn);

/// Turns copies into the shorter exchanges.
unsigned swap_for_copies(function *fn);

/// `what` ends with its verb, as in "other saved registers save".
void record_saving(function *fn, std::int64_t bytes, std::string_view what);

} // namespace superopt::compact
