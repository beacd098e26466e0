// The plugin's side of a conversation with `superopt tune`.
#pragma once

#include "plugin/gcc/gcc.h"

#include "tune/protocol.h"

namespace superopt::plan {

/// Whether `superopt tune` started this compile.
bool is_tuning();

void greet_tuner();

/// Scores what the tuner asks for, and then follows the recipe that it chose.
void serve_function(const std::string &fingerprint, const std::string &obstacle);

/// Whether a plan may decide if the function is inlined.
bool may_decide_inlining(cgraph_node *node);

} // namespace superopt::plan
