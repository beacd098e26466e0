// Loops that are not counted never read past their end, and never repeat a side effect.
// RUN: %gcc -O3 -fplugin-arg-superopt-only=schedule %details %s -o %t | FileCheck %s
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK-DAG: SCHEDULE: terminated: {{.*}}iterations at once, unrolled
LOOP(terminated, {
  u32 h = x;
  while (*text)
    h = h * 65599 + *text++;
  return h;
})

// CHECK-DAG: SCHEDULE: two_exits: {{.*}}iterations at once, unrolled
LOOP(two_exits, {
  u64 h = x;
  int i = 0;
  for (; i < n && text[i] != 77; i++)
    h = h * 1000003 + text[i];
  return h + i;
})

// CHECK-DAG: DECLINED: stores: {{.*}}not counted
LOOP(stores, {
  u64 h = x;
  while (*text) {
    *out++ = 7;
    h = h * 1000003 + *text++;
  }
  return h;
})

// CHECK-DAG: DECLINED: digits: {{.*}}not counted
LOOP(digits, {
  u32 h = x;
  while (*text)
    h = h * 10 + *text++;
  return h;
})
