#include "plugin/passes/passes.h"

namespace superopt {

void register_schedule(const char * /*plugin_name*/) {}

} // namespace superopt
