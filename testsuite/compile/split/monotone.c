// Values that only rise or fall, and some that only seem to.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %details %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK-DAG: SPLIT: rising: {{.*}}once at >= p, it stays so (proved by induction)
LOOP(rising, {
  int at = 0;
  for (int i = 0; i < n; i++) {
    at += a[i] & 3;
    o[i] = at >= p ? a[i] + 1 : 0;
  }
  return at;
})

// CHECK-DAG: SPLIT: saturating: {{.*}}once c {{..}} 255
LOOP(saturating, {
  int s = 0, c = 0;
  for (int i = 0; i < n; i++) {
    c += a[i] > p;
    if (c > 255)
      c = 255;
    s += a[i];
  }
  return s ^ c;
})

// CHECK-DAG: SPLIT: running_down: {{.*}}once hold == 0
LOOP(running_down, {
  unsigned hold = p;
  for (int i = 0; i < n; i++)
    if (hold) {
      hold--;
      o[i] = 1;
    } else
      o[i] = a[i] >> 1;
  return hold;
})

// CHECK-DAG: SPLIT: filling: {{.*}}once seen == 255
LOOP(filling, {
  unsigned seen = 0, s = 0;
  for (int i = 0; i < n; i++) {
    if (seen != 255)
      seen |= 1u << (a[i] & 7);
    s += a[i];
  }
  return s + seen;
})

// CHECK-DAG: DECLINED: wrapping: {{.*}}is not shown to last
LOOP(wrapping, {
  unsigned at = -2000;
  for (int i = 0; i < n; i++) {
    at += a[i] & 63;
    o[i] = at >= (unsigned)p ? a[i] + 1 : 0;
  }
  return at;
})

// CHECK-DAG: DECLINED: signed_step: {{.*}}is not shown to last
LOOP(signed_step, {
  int at = 0;
  for (int i = 0; i < n; i++) {
    at += a[i] - 50;
    o[i] = at >= p ? a[i] + 1 : 0;
  }
  return at;
})

// CHECK-DAG: DECLINED: rare_dip: {{.*}}is not shown to last
LOOP(rare_dip, {
  int at = 0;
  for (int i = 0; i < n; i++) {
    at += (a[i] * 2654435761u ^ p) == (-2 * 2654435761u ^ 33) ? -5000 : a[i] & 3;
    o[i] = at >= q ? a[i] + 1 : 0;
  }
  return at;
})

// CHECK-DAG: SPLIT: clock_time: {{.*}}once step >= 0.0 && {{.*}}proved by induction
LOOP(clock_time, {
  float t = 40, step = p / 100.f;
  for (int i = 0; i < n; i++) {
    t += step;
    o[i] = t > q ? a[i] + 1 : 0;
  }
  return t;
})
