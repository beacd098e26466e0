// Finds the loads that give the same value throughout a version.
#pragma once

#include "plugin/passes/split/plan.h"

namespace superopt::split {

/// Whether something earlier in the iteration may store to one of `cells`. Until an overlap test
/// rules that out, a guard on them does not tell which way the iteration goes.
bool may_change_before_read(const Outcome &outcome, std::span<gimple *const> cells);

/// Fills in the version's held loads and overlap tests. `required` are the loads in its guards.
/// Returns one of them that cannot be held, or null.
gimple *hold_cells(const Subject &subject, Version &version, std::span<gimple *const> required);

} // namespace superopt::split
