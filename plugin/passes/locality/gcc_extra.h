// GCC's headers that only this pass needs.
#pragma once

#include "plugin/gcc/gcc.h"

#pragma GCC visibility push(default)
#include <attr-fnspec.h>
#include <vec-perm-indices.h>
#pragma GCC visibility pop
