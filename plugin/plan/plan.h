// Reads the plan, and gives the unit and each function their entries.
#pragma once

namespace superopt::plan {

/// Call it after every pass has joined the pipeline.
void register_plan(const char *plugin_name);

} // namespace superopt::plan
