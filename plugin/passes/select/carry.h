// Keeps in a register what one iteration may store and the next one loads.
//
//   x = a[j], y = a[j + 1];             y = a[j + 1];
//   if (x > y)                   =>     if (x > y) a[j] = y, a[j + 1] = x;
//     a[j] = y, a[j + 1] = x;           else x = y;
//
// Without this, the load would wait for a store whose address is selected by the load before.
#pragma once

#include "plugin/gcc/loop_body.h"

namespace superopt::select {

/// The loop must have no barrier. Its blocks stay as they are, and `body` is stale afterwards.
void carry_loads(const LoopBody &body);

} // namespace superopt::select
