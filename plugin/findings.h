// Collects what the passes find, and sends it to -fopt-info, the dump and the report.
#pragma once

#include "plugin/options.h"

#include "report/finding.h"

namespace superopt {

/// Creates the dump. It must exist before GCC 14 and later read their dump options.
void register_findings(const char *plugin_name);

/// The name by which findings refer to a function: its symbol.
std::string symbol_name(tree function_decl);

/// Records a finding about `function_decl` (which may be null) at `location`, and fills in its
/// pass, function and location. It reaches -fopt-info only while one of our passes is running.
void record(Pass pass, tree function_decl, location_t location, report::Finding finding);

/// Records something that the user should know, such as a failed fork.
void note(Pass pass, tree function_decl, const std::string &message);

/// Whether findings go anywhere: to the dump, the report or -fopt-info.
bool wants_findings();

/// Whether anyone will read refusals and details. They cost time to write.
bool wants_details();

/// Records why the current function was left as it was at `location`.
void decline(Pass pass, location_t location, std::string reason, std::string details = {});

/// Adds to one of the report's counters.
void count(const std::string &counter, std::int64_t amount = 1);

/// Asks leave to make one change, under limit=N. Call it last, once the change is certain.
[[nodiscard]] bool claim_change();

} // namespace superopt
