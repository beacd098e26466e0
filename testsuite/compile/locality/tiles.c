// Nests that no order suits are cut into tiles.
// RUN: %gcc -O2 -ffp-contract=off -fplugin-arg-superopt-only=locality %details %s -lm -o %t > %t.dump
// RUN: FileCheck %s < %t.dump
// RUN: %run %t
// RUN: %gcc -O3 -ffp-contract=off %s -o %t && %run %t
#include "Inputs/nests.h"

// CHECK-DAG: LOCALITY: transpose: {{.*}} tiles of {{.*}}, transposed with vector shuffles
NEST(transpose, float, {
  FOR(i, h) FOR(j, w) o[j * h + i] = a[i * p + j];
  return 0;
})

// CHECK-DAG: LOCALITY: clockwise: {{.*}} vector shuffles
NEST(clockwise, uint8_t, {
  FOR(i, h) FOR(j, w) o[j * h + h - 1 - i] = a[i * p + j];
  return 0;
})

// CHECK-DAG: LOCALITY: anticlockwise: {{.*}} vector shuffles
NEST(anticlockwise, short, {
  FOR(j, w) FOR(i, h) *o++ = a[i * p + w - 1 - j];
  return 0;
})

// CHECK-DAG: LOCALITY: add_transposed: {{.*}} vector shuffles
NEST(add_transposed, double, {
  FOR(i, h) FOR(j, w) o[i * p + j] += a[j * h + i] / (i + 1);
  return 0;
})

struct pixel {
  uint8_t r, g, b, a;
};
// CHECK-DAG: LOCALITY: pixels: {{.*}} vector shuffles
NEST(pixels, int, {
  FOR(i, h) FOR(j, w)((struct pixel *)o)[j * h + i] = ((struct pixel *)a)[i * p + j];
  return 0;
})

// CHECK-DAG: LOCALITY: every_other: {{.*}} tiles of 16 by 16;
NEST(every_other, double, {
  FOR(i, h / 2 + 1) FOR(j, 128 + w % 7) o[j * 256 + i] = a[i * 256 + 2 * j];
  return 0;
})
