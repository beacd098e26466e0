// Adds target_clones to functions for the targets of autoclone=LIST, where a survey shows a gain.
#pragma once

#include "plugin/passes/clones/survey.h"

namespace superopt::clones {

/// The functions that have a loop and can safely be cloned. Reports a wrong target as an error.
std::vector<cgraph_node *> autoclone_candidates();

/// Has GCC clone `node` for these targets.
void add_clones(cgraph_node *node, const std::vector<std::string> &targets);

void add_clones_that_pay(cgraph_node *node, const Surveyed &surveyed);

/// Gives each new dispatcher its function's visibility, which GCC forgets. Call it once GCC has
/// made the clones.
void restore_visibility();

} // namespace superopt::clones
