// Plain facts about a loop.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

/// The header first. Unlike GCC's own lists, this needs no dominators.
std::vector<basic_block> blocks_in(const class loop *loop);

/// Whether a statement or a phi of the loop is wanted.
bool holds(const class loop *loop, bool (*is_wanted)(gimple *));

/// Whether GCC's likely bound or its estimate gives fewer than `least` iterations after the first.
bool repeats_fewer_than(class loop *loop, std::int64_t least);

} // namespace superopt
