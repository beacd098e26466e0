// On an in-order core, loops that stall are scheduled. Other cores keep stock GCC's code.
// REQUIRES: aarch64
// RUN: %gcc -O3 -mcpu=cortex-a53 -fplugin-arg-superopt-only=schedule %details %s -o %t \
// RUN:   | FileCheck %s
// RUN: %run %t
// RUN: %gcc -O2 -mtune=cortex-a55 -g -fcompare-debug %dump %s -o %t | grep 'SCHEDULE: gather'
// RUN: %run %t
// RUN: %gcc -O3 -mcpu=neoverse-n1 -fplugin-arg-superopt-only=schedule -S %s -o %t.s
// RUN: %stock -O3 -mcpu=neoverse-n1 -S %s -o - | diff - %t.s
#include "Inputs/loops.h"

// CHECK-DAG: SCHEDULE: gather: {{.*}} for an in-order core; modelled cycles
LOOP(gather, {
  u64 total = 0;
  for (int i = 0; i < n; i++)
    total += longs[(u64)words[i] * n >> 32] * x >> 7;
  return total;
})

// Each store feeds the next iteration's load.
LOOP(feedback, {
  for (int i = 0; i < n; i++)
    out[text[i] & 3] += out[i & 3] * words[i] + 1;
  return 0;
})

// CHECK-DAG: DECLINED: chain: {{.*}} the in-order model shows no gain
LOOP(chain, {
  for (int i = 0; i < n; i++)
    x = (x * x ^ x >> 9) * x + 1;
  return x;
})
