// Floating-point state that only rises or only falls, which the prover cannot express.
//
// If `step` is finite and not negative, then `t + step` is at least `t` however it is rounded, and
// is a NaN just if `t` is. So a `t` that has risen past a bound stays past it.
#pragma once

#include "plugin/passes/split/test.h"

namespace superopt::split {

/// The tests on invariants under which `test` lasts in this way. Empty if there are none such.
std::optional<std::vector<Test>> drift_provisos(const LoopBody &body, const Test &test);

/// If `test` lasts in this way given `tests`, the same test on the state's next value.
std::optional<Test> after_drift(const LoopBody &body, std::span<const Test> tests,
                                const Test &test);

} // namespace superopt::split
