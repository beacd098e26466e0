// GCC computes `cbrt(27.0)` and `pow(x, 2.0)` by itself. It rounds otherwise than the library does,
// and sets no errno. It also rounds a product or a quotient of complex constants only once.
#pragma once

#include "plugin/passes/ipa/evaluation.h"

namespace superopt::ipa {

/// Whether `statement` may give another result once GCC has the constants that only `with` has.
bool may_fold_otherwise(gimple *statement, const Evaluation &with, const Evaluation &without);

} // namespace superopt::ipa
