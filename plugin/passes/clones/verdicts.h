// Tells the user which variants are the same, why the others differ, and what they gain.
#pragma once

#include "plugin/passes/clones/family.h"
#include "report/finding.h"

namespace superopt::clones {

/// The findings for a family whose variants, and all that they call, are compiled.
std::vector<report::Finding> verdicts(const Family &family);

/// The findings for a function whose variants, named here, are all the same and were never made.
std::vector<report::Finding> verdicts_for_uncloned(const std::string &name,
                                                   const std::vector<std::string> &symbols);

/// The finding that says that calls to the function no longer go through a resolver.
report::Finding direct_calls(const std::string &name, const std::string &outcome);

} // namespace superopt::clones
