// A function's GIMPLE as text, to say where two variants first part ways.
#pragma once

#include "plugin/passes/clones/family.h"

namespace superopt::clones {

/// One line for each block, phi and statement, with SSA names, temporaries, labels and blocks
/// renamed by order of first use. It explains a verdict and never decides one.
Listing list_gimple(function *fn);

} // namespace superopt::clones
