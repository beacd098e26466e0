// Attributes and options, as the parts of the pass ask about them.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::clones {

/// Whether the source gives the function one or more targets.
bool has_own_target(const cgraph_node *node);

/// Whether the compile records or reads a profile.
bool uses_profile();

} // namespace superopt::clones
