#pragma once

#include "ir/problem.h"

namespace superopt::prove {

/// The conditions under which a claim fails. A claim is a problem whose source must be true.
std::vector<ir::Value> failure_conditions(ir::Problem &claim);

/// A claim that implies the given one and that evaluation cannot refute, with fewer assumptions
/// and with inputs in place of sub-expressions. Adds the nodes evaluated to `evaluations`.
ir::Problem generalize(ir::Problem claim, std::uint64_t &evaluations);

} // namespace superopt::prove
