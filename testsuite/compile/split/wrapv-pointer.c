// With -fwrapv-pointer, a pointer that wraps ends a stretch.
// RUN: %gcc -O2 -fwrapv-pointer -fplugin-arg-superopt-only=split %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK: SPLIT: cursor:
LOOP(cursor, {
  char *at = (char *)(intptr_t)(p - 100), *mark = (char *)(intptr_t)q;
  for (int i = 0; i < n; i++, at++)
    o[i] = at < mark ? a[i] : a[i + 1] * 3;
  return 0;
})
