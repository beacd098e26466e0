// The `restrict` of an inlined function holds within one call, and not between jammed rows.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=locality %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include "Inputs/nests.h"

static inline unsigned pass_on(unsigned *restrict to, const unsigned *restrict from, unsigned sum) {
  return *to = sum + *from;
}

// CHECK: LOCALITY: running: {{.*}} 4 rows at a time
NEST(running, unsigned, {
  FOR(j, w) {
    unsigned sum = 0;
    FOR(i, h % 100) sum = pass_on(&o[(i + 1) * p + j], &o[i * p + j], sum);
    a[j] = sum;
  }
  return 0;
})
