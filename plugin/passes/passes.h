// Each pass adds itself to GCC's pipeline through one of these.
#pragma once

namespace superopt {

void register_peephole(const char *plugin_name);
void register_clones(const char *plugin_name);
void register_split(const char *plugin_name);

} // namespace superopt
