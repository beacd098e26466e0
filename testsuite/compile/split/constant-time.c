// Constant-time code gains no branch, unless the user says so.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %details %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %run %t
// RUN: %gcc -O3 -fplugin-arg-superopt-only=split %dump -S %s -o %t.s | not grep SPLIT
// RUN: %stock -O3 -S %s -o - | diff - %t.s
// RUN: %gcc -O2 -fplugin-arg-superopt-constant-time=ignore %dump %s -o %t > %t.dump
// RUN: FileCheck %s --check-prefix=IGNORE < %t.dump
// RUN: %run %t
// IGNORE-DAG: SPLIT: or_of_tests:
// IGNORE-DAG: SPLIT: masked_minimum:
// IGNORE-DAG: SPLIT: rotation:
// IGNORE-DAG: SPLIT: compare:
#include "Inputs/loops.h"

// CHECK-DAG: DECLINED: or_of_differences: {{.*}}
LOOP(or_of_differences, {
  unsigned diff = 0;
  for (int i = 0; i < n; i++)
    diff |= a[i] ^ o[i];
  return diff != 0;
})

// CHECK-DAG: DECLINED: or_of_tests: {{.*}}may be meant to run in constant time
LOOP(or_of_tests, {
  int any = 0;
  for (int i = 0; i < n; i++)
    any |= a[i] == p;
  return any;
})

// CHECK-DAG: DECLINED: look_up: {{.*}}
LOOP(look_up, {
  int r = 0;
  for (int i = 0; i < n; i++)
    r |= a[i] & -(i == p);
  return r;
})

// CHECK-DAG: DECLINED: power: {{.*}}may be meant to run in constant time
LOOP(power, {
  unsigned r = 1, b = q, e = p;
  for (int i = 0; i < 32; i++) {
    if (e & 1)
      r *= b;
    b *= b;
    e >>= 1;
  }
  return r;
})

// CHECK-DAG: DECLINED: masked_minimum: {{.*}}
LOOP(masked_minimum, {
  for (int i = 0; i < n; i++)
    o[i] = a[p ^ ((i ^ p) & -(i < p))];
  return 0;
})

// CHECK-DAG: DECLINED: rotation: {{.*}}may be meant to run in constant time
LOOP(rotation, {
  for (int i = 0; i < n; i++)
    o[i] = a[(i + p) & 255];
  return 0;
})

// CHECK-DAG: DECLINED: compare: {{.*}}would cut short a comparison of two buffers
LOOP(compare, {
  int differ = 0;
  for (int i = 0; i < n; i++)
    if (a[i] != o[i])
      differ = 1;
  return differ;
})
