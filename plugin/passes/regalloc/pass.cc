#include "plugin/passes/passes.h"

namespace superopt {

void register_regalloc(const char * /*plugin_name*/) {}

} // namespace superopt
