// Affine steps modulo a power of two, whose state is read only at the end.
// RUN: %gcc -O3 %usual_core -fplugin-arg-superopt-only=schedule %details %s -o %t | FileCheck %s
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK-DAG: SCHEDULE: times_31: {{.*}}stepped h (affine modulo 2^32) 32 iterations at once, in vectors
LOOP(times_31, {
  u32 h = x;
  for (int i = 0; i < n; i++)
    h = h * 31 + text[i];
  return h;
})

// CHECK-DAG: SCHEDULE: shifts: {{.*}}2^64) 32 iterations at once, in vectors
LOOP(shifts, {
  u64 h = x;
  for (int i = 0; i < n; i++)
    h = (signed char)text[i] + (h << 6) + (h << 16) - h;
  return h;
})

// CHECK-DAG: SCHEDULE: unsigned_index: {{.*}}32 iterations at once, in vectors
LOOP(unsigned_index, {
  u32 h = x;
  for (unsigned i = 0; i < (unsigned)n; i++)
    h = (h + words[i]) * 0x9e3779b1;
  return h;
})

// CHECK-DAG: SCHEDULE: narrow: {{.*}}2^16) 32 iterations at once, in vectors
LOOP(narrow, {
  short h = x;
  for (int i = 0; i < n; i++)
    h = h * 251 - text[i];
  return h;
})

// CHECK-DAG: SCHEDULE: two_sums: {{.*}}{{a and b|b and a}} (affine modulo 2^32) 32 iterations at once, in vectors
LOOP(two_sums, {
  u32 a = 1, b = x;
  for (int i = 0; i < n; i++)
    b += a += text[i];
  return (u64)b << 32 | a;
})

// CHECK-DAG: SCHEDULE: running_power: {{.*}}32 iterations at once, in vectors
LOOP(running_power, {
  u32 h = 0, power = x;
  for (int i = 0; i < n; i++) {
    h += text[i] * power;
    power *= 31;
  }
  return h;
})

// CHECK-DAG: SCHEDULE: wide_input: {{.*}}iterations at once, unrolled
LOOP(wide_input, {
  u64 h = x;
  for (int i = 0; i < n; i++)
    h = h * 1000003 + (words[i] >> 17);
  return h;
})

// CHECK-DAG: SCHEDULE: horner: {{.*}}iterations at once, unrolled
LOOP(horner, {
  u64 h = 1;
  for (int i = n - 1; i >= 0; i--)
    h = h * x + longs[i];
  return h;
})

// CHECK-DAG: SCHEDULE: product: {{.*}}iterations at once, unrolled
LOOP(product, {
  u64 h = x;
  for (int i = 0; i < n; i++)
    h *= longs[i];
  return h;
})

// CHECK-DAG: SCHEDULE: varying_factor: {{.*}}iterations at once, unrolled
LOOP(varying_factor, {
  u64 h = x;
  for (int i = 0; i < n; i++)
    h = h * longs[i] + text[i];
  return h;
})

// CHECK-DAG: SCHEDULE: strided: {{.*}}iterations at once, unrolled
LOOP(strided, {
  u32 h = x;
  for (int i = 0; i < n; i += 3)
    h = h * 1000003 + words[i];
  return h;
})

// CHECK-DAG: SCHEDULE: second_order: {{.*}}iterations at once, unrolled
LOOP(second_order, {
  u64 h = x, last = 1;
  for (int i = 0; i < n; i++) {
    u64 next = 1234567 * h + 7654321 * last + longs[i];
    last = h, h = next;
  }
  return h;
})

// CHECK-DAG: SCHEDULE: rotate: {{.*}}over GF(2)) {{.*}} unrolled
LOOP(rotate, {
  u32 h = x;
  for (int i = 0; i < n; i++)
    h = (h << 5 | h >> 27) ^ words[i];
  return h;
})
