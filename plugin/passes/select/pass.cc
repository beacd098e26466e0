#include "plugin/passes/passes.h"

namespace superopt {

void register_select(const char * /*plugin_name*/) {}

} // namespace superopt
