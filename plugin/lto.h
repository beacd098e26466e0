// Where this run of the compiler stands in a build with link-time optimization.
#pragma once

#include "plugin/gcc/gcc.h"

#include "report/unit.h"

namespace superopt {

bool defines_functions();

/// Whether the unit has functions whose code a later link will make.
bool code_awaits_link();

/// Sets the unit's stage. For a link, also names it, so that it replaces its earlier report.
void describe_lto_stage(report::Unit &unit);

} // namespace superopt
