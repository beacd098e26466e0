// Turns off a whole function's late warnings, where silencing its statements is not enough.
//
// A constant shows GCC faults on paths that never run. Its checks of `sprintf`, `malloc`, `free`
// and others ignore that a call is silenced, and a callee that it inlines later is not silenced at
// all. Warnings about the frame's size come after expansion, and stay.
#pragma once

#include "plugin/gcc/loop_body.h"

namespace superopt {

/// Marks a function that is not yet being compiled. No source can spell it.
inline constexpr const char *quiet_attribute = "superopt quiet";

void register_quiet_functions(const char *plugin_name);

/// For a function that is compiled later. If `spreads`, also for each that GCC inlines it into,
/// and each callee that GCC clones for its constants.
void inhibit_warnings_in(tree function_decl, bool spreads);

/// For the function that is being compiled.
void inhibit_warnings_here();

/// The same, if the loop makes a call that GCC may check.
void inhibit_warnings_for_calls(const LoopBody &body);

/// Turns off -Wsuggest-attribute for the rest of the unit. A function from which constants remove a
/// path may turn out pure or never return, and so may each of its callers.
void inhibit_attribute_suggestions();

} // namespace superopt
