// The pass keeps away from the x87's registers, and from other address spaces.
// REQUIRES: x86_64
// RUN: %gcc -O2 %dump -mfpmath=387 -c %S/Inputs/filter.c -o %t.o > %t.dump
// RUN: not grep SELECT: %t.dump
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %details -c %s -o %t.o | FileCheck %s

// CHECK: DECLINED: segment:
void segment(int __seg_gs *cell, const int *a, int *o, int n) {
  for (int i = 0; i < n; i++) {
    int value = *cell;
    if (a[i] > value)
      o[i] = value;
    *cell = value + 1;
  }
}
