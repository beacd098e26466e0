// One recurrence feeds another, and the two together are not affine. The second's blocks take the
// first's step apart, so they read its state where the source reads only its result.
// RUN: %gcc -O3 -fplugin-arg-superopt-only=schedule %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK: SCHEDULE: fed: {{.*}} stepped s (affine modulo 2^32), h (affine modulo 2^32)
LOOP(fed, {
  u32 s = x | 1, h = x;
  for (int i = 0; i < n; i++) {
    s *= 69069;
    h = h * s * 1000003 + s;
  }
  return h;
})
