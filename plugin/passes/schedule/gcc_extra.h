// The headers of GCC that only this pass needs.
#pragma once

#include "plugin/gcc/gcc.h"

#pragma GCC visibility push(default)
#include <print-rtl.h>
#pragma GCC visibility pop
