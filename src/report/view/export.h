// A rewrite as a GCC developer wants it: C that shows the miss, and the start of a rule.
#pragma once

#include "ir/text.h"
#include "report/view/ranking.h"

namespace superopt::report {

/// The problem without the assumptions and sub-expressions that its target is proved not to need.
/// Of the available values it keeps those that are free and take part.
ir::Problem minimized(const ir::Problem &problem);

/// The types that c_function uses.
extern const std::string_view c_prelude;

/// A function of the graph's inputs that returns the demanded bits of `result`. It is undefined
/// where an assumption fails or the machine's operations are undefined. It also computes the
/// available values.
std::string c_function(const ir::Problem &problem, ir::Value result, std::string_view name);

/// A draft, for the problem's own widths and constants. The problem must have a target.
std::string match_pd_rule(const ir::Problem &problem);

/// One C file with both. Throws std::runtime_error if the report does not hold the rewrite's IR.
std::string export_rewrite(const Rewrite &rewrite);

} // namespace superopt::report
