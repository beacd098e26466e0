// Flags that stay set: alone, in pairs, nested, and without a count.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %details %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK-DAG: SPLIT: sticky: {{.*}}once found != 0, it stays so
LOOP(sticky, {
  int s = 0, found = 0, at = -1;
  for (int i = 0; i < n; i++) {
    if (a[i] < 0 && !found) {
      found = 1;
      at = i;
    }
    s += a[i];
  }
  return s * 1000 + at;
})

// CHECK-DAG: SPLIT: first: {{.*}}once first == 0
LOOP(first, {
  int first = 1;
  for (int i = 0; i < n; i++) {
    o[i] = first ? a[i] : a[i] - a[i - 1];
    first = 0;
  }
  return 0;
})

// CHECK-DAG: SPLIT: two: {{.*}}once {{low|high}} != 0 && {{low|high}} != 0
LOOP(two, {
  const int *low = 0, *high = 0;
  for (int i = 0; i < n; i++) {
    if (!low && a[i] == -1)
      low = a + i;
    if (!high && a[i] == -2)
      high = a + i;
    o[i] = a[i] + 9;
  }
  return low && high ? high - low : 0;
})

// CHECK-DAG: SPLIT: uncounted: {{.*}}once found != 0
LOOP(uncounted, {
  int s = 0, found = 0;
  for (int i = 0; i < n; i += 1 + (a[i] & 1)) {
    if (!found && a[i] < 0)
      found = i + 1;
    s += a[i];
  }
  return s * 1000 + found;
})

// CHECK-DAG: DECLINED: cleared: {{.*}}is not shown to last
LOOP(cleared, {
  int on = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] == -1)
      on = 1;
    else if (a[i] == -2)
      on = 0;
    if (on)
      o[i] = a[i];
  }
  return on;
})

// CHECK-DAG: SPLIT: unless_reset: {{.*}}once {{.*}}q {{.*}}50{{.*}} && on
LOOP(unless_reset, {
  int on = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] == -1)
      on = 1;
    if (q > 50 && a[i] == -2)
      on = 0;
    if (on)
      o[i] = a[i];
  }
  return on;
})
