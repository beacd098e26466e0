// Says so when a pass did not run, so that silence always means that it found nothing.
#pragma once

#include "plugin/options.h"

namespace superopt {

void mark_as_run(Pass pass);

/// Call it once, at the end of the unit.
void note_idle_passes();

} // namespace superopt
