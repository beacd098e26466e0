// State whose update depends on itself alone is compared by its bits.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %details %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK-DAG: SPLIT: ramp: {{.*}}once g repeats
LOOP(ramp, {
  float g = 0, step = p / 100.f;
  for (int i = 0; i < n; i++) {
    g += step;
    if (g > q)
      g = q;
    o[i] = a[i] * g;
  }
  return g;
})

// CHECK-DAG: SPLIT: signed_zero: {{.*}}once g repeats
LOOP(signed_zero, {
  float g = 0, factor = p / 33;
  for (int i = 0; i < n; i++) {
    g *= factor;
    if (g > q)
      g = q;
    o[i] = a[i] * __builtin_copysignf(1, g);
  }
  return 0;
})

// CHECK-DAG: SPLIT: slew: {{.*}}once g
LOOP(slew, {
  int g = p;
  for (int i = 0; i < n; i++) {
    if (g < q)
      g++;
    else if (g > q)
      g--;
    o[i] = a[i] + g;
  }
  return g;
})

// CHECK-DAG: DECLINED: fed: {{.*}}
LOOP(fed, {
  float g = 0;
  for (int i = 0; i < n; i++) {
    g += a[i] < 0;
    if (g > q)
      g = q;
    o[i] = a[i] * g;
  }
  return g;
})

// CHECK-DAG: DECLINED: steered: {{.*}}
LOOP(steered, {
  float g = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] < 0)
      g += 1.5f;
    if (g > q)
      g = q;
    o[i] = a[i] * g;
  }
  return g;
})
