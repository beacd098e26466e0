// Takes target_clones off a function whose variants would all be the same, so it can be inlined.
#pragma once

#include "plugin/passes/clones/survey.h"

namespace superopt::clones {

/// Whether `node` has target_clones, and would probably be inlined without it. Only then is an
/// early verdict worth a survey.
bool is_worth_uncloning(cgraph_node *node);

void unclone_if_all_same(cgraph_node *node, const Surveyed &surveyed);

/// Prints what other files expect of the functions that were uncloned.
void finish_uncloned();

} // namespace superopt::clones
