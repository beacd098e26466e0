#pragma once

#include <string>

namespace superopt::plan {

/// Makes the plan an input of the compile for Make, Ninja and ccache, as a header would be.
void register_as_input(const char *plugin_name, const std::string &plan_text);

} // namespace superopt::plan
