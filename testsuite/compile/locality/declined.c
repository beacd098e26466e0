// Nests that must stay as they are.
// RUN: %gcc -O2 -ffp-contract=off -fplugin-arg-superopt-only=locality %details %s -lm -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=LOCALITY: < %t.dump
// RUN: %run %t
#include "Inputs/nests.h"

// CHECK-DAG: DECLINED: skewed: {{.*}} a dependence forbids another order
NEST(skewed, unsigned, {
  FOR(j, w - 1) FOR(i, h) o[i * p + j + 1] += 3 * o[(i + 1) * p + j];
  return 0;
})

// CHECK-DAG: DECLINED: handed_on: {{.*}} a dependence forbids another order
NEST(handed_on, unsigned, {
  FOR(j, w) {
    unsigned s = o[j];
    FOR(i, h) s += a[i * p + j];
    o[j + 1] = s;
  }
  return 0;
})

// CHECK-DAG: DECLINED: rounded: {{.*}} a value passes from one iteration of the outer loop
NEST(rounded, float, {
  float s = 0;
  FOR(j, w) FOR(i, h) s += a[i * p + j];
  return s;
})

// CHECK-DAG: DECLINED: hashed: {{.*}} a value passes from one iteration of the outer loop
NEST(hashed, unsigned, {
  unsigned s = 0;
  FOR(j, w) FOR(i, h) s = (s ^ 5) + a[i * p + j];
  return s;
})

// CHECK-DAG: DECLINED: triangle: {{.*}} a loop's count is unknown, or varies in the nest
NEST(triangle, int, {
  FOR(j, w) FOR(i, j % 4 + 1) o[i * p + j] = i;
  return 0;
})

// CHECK-DAG: DECLINED: sometimes: {{.*}} an inner loop runs only in some iterations
NEST(sometimes, int, {
  FOR(j, w) if (a[j] > 50) FOR(i, h) o[i * p + j] = i;
  return 0;
})

// CHECK-DAG: DECLINED: scatter: {{.*}} a store's address is not affine
NEST(scatter, int, {
  FOR(j, w) FOR(i, h) o[a[i * p + j] & 63] = i;
  return 0;
})

// CHECK-DAG: DECLINED: device: {{.*}} it has a volatile access
NEST(device, int, {
  FOR(j, w) FOR(i, h)((volatile int *)o)[i * p + j] = i;
  return 0;
})

// CHECK-DAG: DECLINED: errors: {{.*}} calls that set errno would change places
NEST(errors, double, {
  FOR(j, w) FOR(i, h) o[i * p + j] = __builtin_log(a[i * p + j] + 1);
  return 0;
})

// CHECK-DAG: DECLINED: unrolled: {{.*}} a loop has a pragma
NEST(unrolled, int, {
  FOR(j, w) _Pragma("GCC unroll 2") FOR(i, h) o[i * p + j] = i;
  return 0;
})

// CHECK-DAG: DECLINED: narrow: {{.*}} the nest is too small
NEST(narrow, int, {
  FOR(j, 3) FOR(i, h) o[i * p + j] = i;
  return 0;
})

// CHECK-DAG: DECLINED: in_order: {{.*}} no access strides
NEST(in_order, int, {
  FOR(i, h) FOR(j, w) o[i * p + j] = i;
  return 0;
})
