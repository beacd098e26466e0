// An index that wraps ends a stretch.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %details %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK-DAG: SPLIT: unsigned_counter: {{.*}}a loop for each range of the index
LOOP(unsigned_counter, {
  for (unsigned i = p; i != (unsigned)p + n; i++)
    o[i - p] = i < (unsigned)q ? a[i - p] : a[i - p + 1] + 1;
  return 0;
})

// CHECK-DAG: SPLIT: byte_counter: {{.*}}a loop for each range of the index
LOOP(byte_counter, {
  int8_t k = p;
  for (int i = 0; i < n; i++)
    o[i] = k++ < q ? a[i] : a[i + 1] + 1;
  return k;
})

// CHECK-DAG: SPLIT: remainder_of: {{.*}}a loop for each range of the index where no index wraps
LOOP(remainder_of, {
  for (int i = 0; i < n; i++)
    o[i] = a[(i - 40) % (n / 2 + 1)];
  return 0;
})

// CHECK-DAG: SPLIT: masked: {{.*}}a loop for each range of the index where no index wraps
LOOP(masked, {
  for (int i = 0; i < n; i++)
    o[i] = a[(i + 5) & 127];
  return 0;
})

// CHECK-DAG: SPLIT: level_in_period: {{.*}}a loop for each range of the index
LOOP(level_in_period, {
  for (int i = 0; i < n; i++)
    o[i] = i % 70 - i == -140 ? a[i + 1] * 3 : a[i];
  return 0;
})

// CHECK-DAG: SPLIT: ring: {{.*}}a loop for each range of the index
LOOP(ring, {
  int at = 0, s = 0;
  if (p > 0)
    for (int i = 0; i < n; i++) {
      s += a[at];
      if (++at == p)
        at = 0;
    }
  return s * 1000 + at;
})

// CHECK-DAG: SPLIT: jumps_past_its_end: {{.*}}a loop for each range of the index
LOOP(jumps_past_its_end, {
  int s = 0;
  for (uint8_t k = 0; k < (uint8_t)(n + 254); k += 3)
    s += k < p ? a[k] : 1;
  return s;
})
