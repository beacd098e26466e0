// Puts a plan into words.
#pragma once

#include "plugin/passes/split/plan.h"

#include "report/finding.h"

namespace superopt::split {

report::Finding finding_for(const Subject &subject, const Plan &plan);

} // namespace superopt::split
