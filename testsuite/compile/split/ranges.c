// Tests on the index, with each kind of counter.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %details %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK-DAG: SPLIT: window: {{.*}}a loop for each range of the index where p > i, or where p <= i && q > i, or where
LOOP(window, {
  for (int i = 0; i < n; i++)
    o[i] = i >= p && i < q ? a[i - p] + 1 : 7;
  return 0;
})

// CHECK-DAG: SPLIT: edges: {{.*}}a loop for each range of the index where i != 0 && n - 1 != i
LOOP(edges, {
  for (int i = 0; i < n; i++)
    o[i] = (i == 0 ? a[i] : a[i - 1]) + (i == n - 1 ? a[i] : a[i + 1]);
  return 0;
})

// CHECK-DAG: SPLIT: clamped: {{.*}}a loop for each range of the index
LOOP(clamped, {
  for (int i = 0; i < n; i++)
    o[i] = a[i - 2 < 0 ? 0 : i - 2] + a[i + 1 > n - 1 ? n - 1 : i + 1];
  return 0;
})

// CHECK-DAG: SPLIT: down: {{.*}}a loop for each range of the index
LOOP(down, {
  for (int i = n - 1; i >= 0; i -= 3)
    o[i] = i > p ? a[i] - a[i - p] : a[i];
  return 0;
})

// CHECK-DAG: SPLIT: until_equal: {{.*}}a loop for each range of the index
LOOP(until_equal, {
  for (size_t i = 0; i != (n & ~1u); i += 2)
    o[i] = i <= (size_t)p ? a[i] : a[i + 1] * 2;
  return 0;
})

// CHECK-DAG: SPLIT: pointers: {{.*}}a loop for each range of the index
LOOP(pointers, {
  for (int *at = o; at < o + n; at++)
    if (at < o + p)
      *at = a[at - o];
    else
      *at -= 2;
  return 0;
})

// CHECK-DAG: SPLIT: meeting: {{.*}}a loop for each range of the index
LOOP(meeting, {
  for (int i = 0, j = n; i < j; i++, j--)
    o[i] = i + p < j ? a[j] : a[i] + 1;
  return 0;
})

// CHECK-DAG: SPLIT: unswitched: {{.*}}a loop for each range of the index where {{.*}}q > 5
LOOP(unswitched, {
  for (int i = 0; i < n; i++)
    o[i] = q > 5 && i < p ? a[i + 1] * 3 : a[i];
  return 0;
})
