// Plans versions for the ranges of iterations in which no test on the index changes.
#pragma once

#include "plugin/passes/split/plan.h"

namespace superopt::split {

/// Tests on invariants are unswitched along the way. They are reason enough for a version only in
/// a loop that `has_settled`, where splitting has made them invariant or exposed them.
Plan plan_ranges(const Subject &subject, bool has_settled);

} // namespace superopt::split
