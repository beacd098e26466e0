// Keeps constant-time code so: a likely value is tested only where timing shows it already.
//
// Any variable may hold a secret, even a static one that is only ever given 0 or 1. It is exposed
// if the source branches on it, divides by it, or makes an address or a block's size of it.
#pragma once

#include "plugin/gcc/loop_body.h"

namespace superopt::ipa {

/// Whether the loop exposes one of `names`, which all hold the same value. Always so under
/// constant-time=ignore.
bool is_exposed(const LoopBody &body, std::vector<tree> names);

/// The same for a function's parameter, there or in the functions that it is handed to.
bool is_exposed(cgraph_node *node, unsigned parameter);

} // namespace superopt::ipa
