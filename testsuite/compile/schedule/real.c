// Floating point is regrouped only under -fassociative-math. These sums are exact in any order.
// RUN: %gcc -O3 -ffast-math -fplugin-arg-superopt-only=schedule %dump %s -o %t | FileCheck %s
// RUN: %run %t
// RUN: %gcc -O3 -ffast-math -fno-associative-math -fplugin-arg-superopt-only=schedule %dump \
// RUN:   -S %s -o %t.s | not grep SCHEDULE
#include "Inputs/loops.h"

// CHECK-DAG: SCHEDULE: horner: {{.*}} (affine in floating point) {{.*}} unrolled
LOOP(horner, {
  double y = 0, at = x & 1 ? 1 : -1;
  for (int i = 0; i < n; i++)
    y = y * at + text[i];
  return (long)y;
})

// CHECK-DAG: SCHEDULE: filter: {{.*}} unrolled
LOOP(filter, {
  float y = 0, gain = x & 2;
  for (int i = 0; i < n; i++)
    out[i] = (int)(y += gain * (text[i] - y));
  return 0;
})

// CHECK-DAG: SCHEDULE: sum: {{.*}} 64 iterations at once, in vectors
LOOP(sum, {
  float total = 0;
  for (int i = 0; i < n; i++)
    total += (int)(words[i] >> 24);
  return total;
})
