// The smallest plugin. Configuring loads it to see that the chosen GCC can.
#include <gcc-plugin.h>

int plugin_is_GPL_compatible;

int plugin_init(plugin_name_args * /*arguments*/, plugin_gcc_version * /*version*/) { return 0; }
