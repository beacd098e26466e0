// Each pass adds itself to GCC's pipeline through one of these.
#pragma once

namespace superopt {

void register_peephole(const char *plugin_name);
void register_clones(const char *plugin_name);
void register_split(const char *plugin_name);
void register_ipa(const char *plugin_name);
void register_select(const char *plugin_name);
void register_regalloc(const char *plugin_name);
void register_schedule(const char *plugin_name);
void register_locality(const char *plugin_name);
void register_compact(const char *plugin_name);
void register_vector(const char *plugin_name);

} // namespace superopt
