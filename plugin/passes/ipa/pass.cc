#include "plugin/passes/passes.h"

namespace superopt {

void register_ipa(const char * /*plugin_name*/) {}

} // namespace superopt
