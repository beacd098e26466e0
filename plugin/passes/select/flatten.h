// Replaces a region's branches by selects.
#pragma once

#include "plugin/passes/select/region.h"

namespace superopt::select {

/// Moves the arms into the head. Returns a boolean for each branch, which follows its outcome when
/// it is reached and is false otherwise. The caller must update SSA form.
std::vector<tree> flatten(const Region &region);

} // namespace superopt::select
