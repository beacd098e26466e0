#include "plugin/passes/passes.h"

namespace superopt {

void register_locality(const char * /*plugin_name*/) {}

} // namespace superopt
