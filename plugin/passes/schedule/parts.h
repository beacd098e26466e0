// The passes that make up `schedule`.
#pragma once

namespace superopt::schedule {

void register_recurrences();
void register_in_order();
void register_inspection();

} // namespace superopt::schedule
