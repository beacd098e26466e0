// An inner test may be split on before the outer one, whose other range then never reaches it.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include "Inputs/loops.h"

TESTED int edge(int value) { return value + 2; }

// CHECK: SPLIT: after_call: {{.*}}a loop for each range of the index
LOOP(after_call, {
  for (int i = 0; i < n; i++)
    if (i >= p) {
      int j = i == q ? edge(i) : i;
      o[i] = j == 35 ? edge(a[i]) : a[i] * 3;
    } else {
      o[i] = a[i] + 1;
    }
  return 0;
})
