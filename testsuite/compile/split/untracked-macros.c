// Without tracking, all of a macro has one place. Its mask is no conditional all the same.
// RUN: %gcc -O2 -ftrack-macro-expansion=0 -fplugin-arg-superopt-only=split %dump -S %s -o %t.s \
// RUN:   | FileCheck %s
// CHECK: SPLIT: masked: {{.*}} where i != 1000{{$}}
#define STEP if (i == 1000) o[i] = 3; else o[i] = a[i] & -(i < p)

void masked(int *restrict o, const int *a, int n, int p) {
  for (int i = 0; i < n; i++) {
    STEP;
  }
}
