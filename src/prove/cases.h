// Splits a claim into the cases of one condition.
#pragma once

#include "ir/problem.h"

namespace superopt::prove {

/// The condition of a select that is multiplied or divided by a variable, if there is one.
std::optional<ir::Value> condition_under_product(const ir::Graph &graph);

/// The claim where `condition` holds, or does not, with the selects on it resolved. It has the same
/// inputs.
ir::Problem in_case(const ir::Problem &claim, ir::Value condition, bool holds);

} // namespace superopt::prove
