// A rewrite as a GCC developer wants it: C that shows the miss, and the start of a rule.
#pragma once

#include "ir/text.h"
#include "report/view/ranking.h"

namespace superopt::report {

/// The types that c_function uses.
extern const std::string_view c_prelude;

/// A function of the graph's inputs that returns the demanded bits of `result`. It is undefined
/// where an assumption fails or the machine's operations are undefined.
std::string c_function(const ir::Problem &problem, ir::Value result, std::string_view name);

/// A draft, for the problem's own widths and constants. The problem must have a target.
std::string match_pd_rule(const ir::Problem &problem);

/// One C file with both. Throws std::runtime_error if the report does not hold the rewrite's IR.
std::string export_rewrite(const Rewrite &rewrite);

} // namespace superopt::report
