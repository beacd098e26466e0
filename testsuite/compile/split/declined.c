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
