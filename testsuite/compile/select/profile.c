// A profile settles the matter only where it shows a branch to be lopsided.
// REQUIRES: native
// RUN: %fresh && %stock -O2 -fprofile-generate %s -o program && ./program
// RUN: %gcc -O2 -fprofile-use -fno-unroll-loops -fno-tracer -fplugin-arg-superopt-only=select %details %s -o program | FileCheck %s
// RUN: ./program
#include "../traps/Inputs/trap.h"

#define FILTER(name)                                                                               \
  TESTED int name(const int *a, int *o, int n, int limit) {                                        \
    int k = 0;                                                                                     \
    for (int i = 0; i < n; i++)                                                                    \
      if (a[i] < limit)                                                                            \
        o[k++] = a[i];                                                                             \
    return k;                                                                                      \
  }

// CHECK-DAG: SELECT: even:
FILTER(even)
// CHECK-DAG: DECLINED: lopsided: {{.*}}the profile or a hint says that the branch is predictable
FILTER(lopsided)

int main(void) {
  static int a[10000], o[10000];
  for (int i = 0; i < 10000; i++)
    a[i] = i * 37 % 100;
  CHECK(even(a, o, 10000, 50) == 5000 && lopsided(a, o, 10000, 1) == 100);
}
