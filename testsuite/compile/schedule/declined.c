// What is not affine, and what would not pay.
// RUN: %gcc -O3 -fplugin-arg-superopt-only=schedule %details %s -o %t > %t.dump
// RUN: FileCheck %s < %t.dump && FileCheck %s --check-prefix=NONE < %t.dump
// RUN: %run %t
#include "Inputs/loops.h"

// NONE-NOT: SCHEDULE: xor_then_multiply:
LOOP(xor_then_multiply, {
  u32 h = x;
  for (int i = 0; i < n; i++)
    h = (h ^ text[i]) * 16777619;
  return h;
})

// NONE-NOT: SCHEDULE: square:
LOOP(square, {
  u32 h = x;
  for (int i = 0; i < n; i++)
    h = h * h + text[i];
  return h;
})

// NONE-NOT: SCHEDULE: high_bits_return:
LOOP(high_bits_return, {
  u32 h = x;
  for (int i = 0; i < n; i++)
    h = h * 31 + (h >> 20) + text[i];
  return h;
})

// NONE-NOT: SCHEDULE: partial_mask:
LOOP(partial_mask, {
  u32 h = x;
  for (int i = 0; i < n; i++)
    h = (h & 0xffff) * 1000003 + text[i];
  return h;
})

// NONE-NOT: SCHEDULE: narrowed:
LOOP(narrowed, {
  u32 h = x;
  for (int i = 0; i < n; i++)
    h = (short)h * 1000003u + text[i];
  return h;
})

// NONE-NOT: SCHEDULE: conditional:
LOOP(conditional, {
  u32 h = x;
  for (int i = 0; i < n; i++) {
    if (text[i] & 2)
      h = h * 31 + words[i];
  }
  return h;
})

// NONE-NOT: SCHEDULE: plain_sum:
LOOP(plain_sum, {
  u32 h = x;
  for (int i = 0; i < n; i++)
    h += words[i];
  return h;
})

// NONE-NOT: SCHEDULE: shifted_out:
LOOP(shifted_out, {
  u64 h = x;
  for (int i = 0; i < n; i++)
    h = h * 256 + text[i];
  return h;
})

// NONE-NOT: SCHEDULE: real:
LOOP(real, {
  double h = 0;
  for (int i = 0; i < n; i++)
    h = h * 0.75 + text[i];
  return h * 1e12;
})

// CHECK-DAG: DECLINED: other_chain: {{.*}}not what bounds
LOOP(other_chain, {
  u64 h = x, g = x;
  for (int i = 0; i < n; i++) {
    h = h * 1000003 + text[i];
    g = ((g ^ text[i]) * 16777619 ^ text[i]) * 16777619;
  }
  return h ^ g;
})

// CHECK-DAG: DECLINED: short_loop: {{.*}}too short
LOOP(short_loop, {
  u32 h = x;
  for (int i = 0; i < (n & 31); i++)
    h = h * 31 + text[i];
  return h;
})

// CHECK-DAG: DECLINED: is_volatile: {{.*}}volatile
LOOP(is_volatile, {
  u32 h = x;
  for (int i = 0; i < n; i++)
    h = h * 31 + ((const volatile u8 *)text)[i];
  return h;
})

// CHECK-DAG: DECLINED: pragma: {{.*}}pragma
LOOP(pragma, {
  u32 h = x;
  _Pragma("GCC unroll 2") for (int i = 0; i < n; i++)
    h = h * 31 + text[i];
  return h;
})

// CHECK-DAG: DECLINED: calls: {{.*}}has a call
u32 calls(const u8 *text, int n) {
  u32 h = 0;
  for (int i = 0; i < n; i++)
    h = h * 31 + text[i] + rand();
  return h;
}

// CHECK-DAG: DECLINED: after_failure: {{.*}}is cold
__attribute__((cold, noipa)) void complain(void) {}
u32 after_failure(const u8 *text, int n) {
  u32 h = 0;
  if (text[0] == 0) {
    complain();
    for (int i = 0; i < n; i++)
      h = h * 31 + text[i];
  }
  return h;
}
