#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::vector {

unsigned roll_sums(function *fn);
unsigned request_streams(function *fn);

} // namespace superopt::vector
