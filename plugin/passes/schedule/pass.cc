#include "plugin/passes/passes.h"
#include "plugin/passes/schedule/parts.h"

namespace superopt {

void register_schedule(const char * /*plugin_name*/) {
  schedule::register_recurrences();
  schedule::register_in_order();
  schedule::register_inspection();
}

} // namespace superopt
