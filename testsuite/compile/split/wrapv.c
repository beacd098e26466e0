// Under -fwrapv a signed total can come round again.
// RUN: %gcc -O2 -fwrapv -fplugin-arg-superopt-only=split %details %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK-DAG: DECLINED: rising: {{.*}}is not shown to last
LOOP(rising, {
  int at = 0x7fffff00;
  for (int i = 0; i < n; i++) {
    at += a[i] & 3;
    o[i] = at >= p ? a[i] + 1 : 0;
  }
  return at;
})

// CHECK-DAG: SPLIT: counter: {{.*}}a loop for each range
LOOP(counter, {
  int k = 0x7fffff80;
  for (int i = 0; i < n; i++)
    o[i] = k++ < p ? a[i] : a[i] * 2;
  return k;
})
