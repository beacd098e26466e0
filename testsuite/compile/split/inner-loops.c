// State that passes through an inner loop.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %details %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK-DAG: SPLIT: kept: {{.*}}once on
// CHECK-DAG: DECLINED: kept: {{.*}}the loop is too short
LOOP(kept, {
  int on = 0;
  for (int i = 0; i < n; i++) {
    if (!on)
      for (int j = 0; j < (a[i] & 7); j++) {
        o[i] += j * j;
        if (a[i + j] < 0)
          on = 1;
      }
    o[i] += a[i];
  }
  return on;
})

// CHECK-DAG: DECLINED: lost: {{.*}}is not shown to last
LOOP(lost, {
  int on = 0;
  for (int i = 0; i < n; i++) {
    if (!on)
      on = a[i] < 0;
    else
      o[i] = a[i] * a[i + 1];
    for (int j = 0; j < (a[i] & 7); j++)
      if (a[i + j] == -2)
        on = 0;
  }
  return on;
})
