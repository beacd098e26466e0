// The rest of the loop reads each value of the state.
// RUN: %gcc -O3 %usual_core -fplugin-arg-superopt-only=schedule %details %s -o %t | FileCheck %s
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK-DAG: SCHEDULE: fill: {{.*}}32 iterations at once, in vectors
LOOP(fill, {
  u32 h = x;
  for (int i = 0; i < n; i++)
    out[i] = (h = h * 1664525 + 1013904223) >> 8;
  return h;
})

// CHECK-DAG: SCHEDULE: masked: {{.*}}modulo 2^31) 32 iterations at once, in vectors
LOOP(masked, {
  u32 h = x;
  for (int i = 0; i < n; i++)
    out[i] = h = (h * 1103515245 + 12345) & 0x7fffffff;
  return h;
})

// The first value has a bit that the mask would clear.
// CHECK-DAG: SCHEDULE: masked_before: {{.*}}modulo 2^31)
LOOP(masked_before, {
  u32 h = x;
  for (int i = 0; i < n; i++) {
    out[i] = h;
    h = (h * 1103515245 + 12345) & 0x7fffffff;
  }
  return h;
})

// CHECK-DAG: SCHEDULE: twice: {{.*}}stepped
LOOP(twice, {
  u64 h = x, hits = 0;
  for (int i = 0; i < n; i++) {
    u32 a = (h = h * 6364136223846793005 + 1) >> 40;
    hits += a ^ (h = h * 6364136223846793005 + 1) >> 33;
  }
  return hits;
})

// CHECK-DAG: SCHEDULE: run_time_step: {{.*}}iterations at once, unrolled
LOOP(run_time_step, {
  u32 h = 1;
  for (int i = 0; i < n; i++)
    out[i] = h = h * (u32)x + n;
  return h;
})

// CHECK-DAG: SCHEDULE: prefixes: {{.*}}iterations at once, unrolled
LOOP(prefixes, {
  u64 h = x;
  for (int i = 0; i < n; i++)
    out[i] = (h = h * 1000003 + text[i]) >> 32;
  return h;
})

// Each store changes a later input.
// CHECK-DAG: SCHEDULE: feedback: {{.*}}iterations at once, unrolled
LOOP(feedback, {
  u32 h = x, *volatile same = out, *in = same;
  for (int i = 0; i < n; i++)
    out[i + 2] = h = h * 1000003 + in[i];
  return h;
})

// CHECK-DAG: SCHEDULE: through_memory: {{.*}}iterations at once, unrolled
LOOP(through_memory, {
  out[0] = x;
  for (int i = 0; i < n; i++)
    out[i + 1] = out[i] * 1000003 + i;
  return 0;
})
