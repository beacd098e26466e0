// A guard raises no exception on a NaN that the loop never compares.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %dump %s -o %t -lm | FileCheck %s
// RUN: %run %t
#include "../traps/Inputs/trap.h"

#include <fenv.h>
#include <math.h>

// CHECK: SPLIT: sum: {{.*}}t > bound
TESTED int sum(const int *a, int n, float t, float step, float bound) {
  int s = 0;
  for (int i = 0; i < n; i++) {
    if (a[i])
      s += t > bound ? a[i] : a[i] / (i + 1) * a[i] / n;
    t += step;
  }
  return s;
}

int main(void) {
  static const int zeros[100];
  feclearexcept(FE_INVALID);
  sum(zeros, 100, 0, NAN, 1);
  sum(zeros, 100, 0, 1, NAN);
  CHECK(!fetestexcept(FE_INVALID));
}
