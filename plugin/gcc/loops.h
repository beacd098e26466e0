// Plain facts about a loop.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

/// The header first. Unlike GCC's own lists, this needs no dominators.
std::vector<basic_block> blocks_in(class loop *loop);

/// Where the source tests whether to go on.
location_t location_of(class loop *loop);

/// Whether the loop's bounds or its profile say that it runs fewer than `least` iterations.
bool is_shorter_than(class loop *loop, HOST_WIDE_INT least);

} // namespace superopt
