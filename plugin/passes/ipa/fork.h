// Versions one statement.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::ipa {

/// An operand, and the constant that it is tested for.
using Equality = std::pair<tree, tree>;

/// Returns a copy of `statement` that runs in its place where all `tests` hold. The statement must
/// not end its block. Dominators are dropped.
gimple *fork_statement(gimple *statement, const std::vector<Equality> &tests,
                       profile_probability odds);

} // namespace superopt::ipa
