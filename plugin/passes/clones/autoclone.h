// Adds target_clones to functions for the targets of autoclone=LIST, where a survey shows a gain.
#pragma once

#include "plugin/passes/clones/survey.h"

namespace superopt::clones {

/// The functions that have a loop and can safely be cloned. Reports a wrong target as an error.
std::vector<cgraph_node *> autoclone_candidates();

/// Has GCC clone `node` for these targets.
void add_clones(cgraph_node *node, const std::vector<std::string> &targets);

void add_clones_that_pay(cgraph_node *node, const Surveyed &surveyed);

/// Whether `fn` is a variant that the source did not ask for, other than the default.
bool is_automatic_clone(function *fn);

/// Callbacks for the start and the end of a function's passes. The default variant gives the
/// source's warnings, and a clone could only repeat them or add its own, as of a larger frame.
void silence_automatic_clone(void *event, void *user);
void restore_warnings(void *event, void *user);

} // namespace superopt::clones
