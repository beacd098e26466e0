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

// The rest are only compiled.
#define SHAPE(name, ...)                                                                           \
  int name(int *restrict a, int *restrict o, int h, int w, int p) { __VA_ARGS__ return 0; }

// CHECK-DAG: DECLINED: draws: {{.*}} it has a call
SHAPE(draws, FOR(j, w) FOR(i, h) o[i * p + j] = rand();)

// CHECK-DAG: DECLINED: assembles: {{.*}} it has a switch or an asm
SHAPE(assembles, FOR(j, w) FOR(i, h) {
  asm volatile("");
  o[i * p + j] = i;
})

// CHECK-DAG: DECLINED: leaves: {{.*}} a loop has several exits
SHAPE(leaves, FOR(j, w) FOR(i, h) {
  o[i * p + j] = i;
  if (a[i * p + j] == 0)
    return 1;
})

// CHECK-DAG: DECLINED: flattened: {{.*}} the rows of an array overlap
SHAPE(flattened, FOR(j, 200) FOR(i, h) o[i * 100 + j] = i;)

// CHECK-DAG: DECLINED: wraps: {{.*}} an index wraps
SHAPE(wraps, FOR(j, 200) FOR(i, 400) o[(uint16_t)(i * 200 + j)] = i;)

// CHECK-DAG: DECLINED: far_apart: {{.*}} a stride is too large
SHAPE(far_apart, FOR(j, w) FOR(i, h) o[i * (1L << 32) + j] = i;)

// CHECK-DAG: DECLINED: endless: {{.*}} a loop is too long
SHAPE(endless, FOR(j, w) FOR(i, 1 << 27) o[(long)i * p + j] = i;)

// CHECK-DAG: DECLINED: looks_up: {{.*}} a store may overlap another access
SHAPE(looks_up, FOR(j, w) FOR(i, h) o[i * p + j] = o[a[i * p + j]];)

// CHECK-DAG: DECLINED: last_but_one: {{.*}} a value from before a loop's last iteration
SHAPE(last_but_one, FOR(j, w) {
  int s = 0, before = 0;
  FOR(i, h) before = s, s += a[i * p + j];
  o[j] = before;
})

// CHECK-DAG: DECLINED: tile_total: {{.*}} no order suits every access
SHAPE(tile_total, int s = 0; FOR(j, w) FOR(i, h) s += o[j * h + i] = a[i * p + j]; *a = s;)

// CHECK-DAG: DECLINED: reads_errno: {{.*}} an access may be to errno
void reads_errno(float *a, float *o, int *flag, int h, int w) {
  FOR(j, w) FOR(i, h) o[i * w + j] = __builtin_sqrtf(a[i * w + j]) + *flag;
}
