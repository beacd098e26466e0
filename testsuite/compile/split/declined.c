// Loops that are not worth it.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %details %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %run %t
#include "Inputs/loops.h"

TESTED __attribute__((cold)) void note(void) {}
TESTED int work(int value) { return value + 1; }

// CHECK-DAG: DECLINED: few: {{.*}}the loop is too short
LOOP(few, {
  for (int i = 0; i < (n & 7); i++)
    o[i] = i < p ? a[i] : a[i + 1] * 2;
  return 0;
})

// CHECK-DAG: DECLINED: seldom: {{.*}}the loop is cold
LOOP(seldom, {
  if (q == 33) {
    note();
    for (int i = 0; i < n; i++)
      o[i] = i < p ? a[i] : a[i + 1] * 2;
  }
  return 0;
})

// CHECK-DAG: DECLINED: busy: {{.*}}too little is saved
LOOP(busy, {
  for (int i = 0; i < n; i++)
    o[i] = work(work(i < p ? a[i] : 3));
  return 0;
})

// CHECK-DAG: DECLINED: plain: {{.*}}nothing in the loop settles
LOOP(plain, {
  for (int i = 0; i < n; i++)
    o[i] = a[i] * p;
  return 0;
})

// CHECK-DAG: DECLINED: irreducible: {{.*}}the loop cannot be copied
LOOP(irreducible, {
  for (int i = 0; i < n; i++) {
    int x = i < p ? a[i] : 3;
    if (x & 1)
      goto odd;
    do {
      x = work(x);
    odd:
      x = work(x) + 1;
    } while (x < 5);
    o[i] = x;
  }
  return 0;
})

// CHECK-DAG: DECLINED: moving_bound: {{.*}}a bound on the index is in memory that the loop may change
LOOP(moving_bound, {
  for (int i = 0; i < n; i++)
    o[a[i] & 63] = i < o[7] ? a[i] : a[i + 1] * 2;
  return 0;
})
