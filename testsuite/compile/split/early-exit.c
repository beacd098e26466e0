// A loop whose result is final stops, unless it still has an effect.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %details %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK-DAG: SPLIT: any: {{.*}}once any == 1, it stays so (nothing then changes it); the loop stops there
LOOP(any, {
  int any = 0;
  for (int i = 0; i < n; i++)
    if (a[i] == p)
      any = 1;
  return any;
})

// CHECK-DAG: SPLIT: all: {{.*}}the loop stops there
LOOP(all, {
  int all = 1;
  for (unsigned i = 0; i < (unsigned)n; i++)
    if (a[i] < 0)
      all = 0;
  return all;
})

// CHECK-DAG: SPLIT: other_bits: {{.*}}the loop stops there
LOOP(other_bits, {
  int code = 5;
  for (int i = 0; i < n; i++)
    if (a[i] < 0)
      code = 6;
  return code;
})

// CHECK-DAG: SPLIT: peak: {{.*}}once peak == 255, {{.*}}the loop stops there
LOOP(peak, {
  uint8_t peak = 0;
  for (int i = 0; i < n; i++)
    if ((uint8_t)a[i] > peak)
      peak = a[i];
  return peak;
})

// CHECK-DAG: SPLIT: last_index: {{.*}}the loop stops there
LOOP(last_index, {
  int any = 0, i = 0;
  for (; i < n; i += 3)
    if (a[i] < 0)
      any = 1;
  return any + 2 * i;
})

// CHECK-DAG: SPLIT: with_store: {{.*}}a simpler loop goes on
LOOP(with_store, {
  int any = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] < 0)
      any = 1;
    o[i] = 7;
  }
  return any;
})
