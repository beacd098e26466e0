// The select that zeroes an operand must stay, though the result is selected by the same test.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %dump %s -o %t -lm | FileCheck %s
// RUN: %run %t
#include "../traps/Inputs/trap.h"

#include <fenv.h>

enum { N = 4001 };

// CHECK: SELECT: square:
TESTED void square(const int *wanted, const double *x, double *restrict all, double *restrict some,
                   int n) {
  for (int i = 0; i < n; i++) {
    double value = x[i], result = 2;
    if (wanted[i] > 0) {
      result = value * value;
      *some++ = value;
    }
    all[i] = result;
  }
}

__attribute__((optimize("O0"))) int main(void) {
  static int wanted[N];
  static double x[N], all[N], some[N];
  for (int i = 0; i < N; i++) {
    wanted[i] = rand() & 1;
    x[i] = wanted[i] ? 2 : 1e308;
  }
  feclearexcept(FE_ALL_EXCEPT);
  square(wanted, x, all, some, N);
  CHECK(!fetestexcept(FE_ALL_EXCEPT));
}
