// At -O2 the settled loop vectorizes, where stock GCC's loop does not, unless the user forbids it.
// RUN: %gcc -O2 -Wall -Wopenmp-simd -Werror -fopt-info-vec -S %s -o %t 2>&1 | FileCheck %s
// RUN: %stock -O2 -fopt-info-vec -S %s -o %t 2>&1 | not grep vectorized
// RUN: %gcc -O2 -fno-tree-vectorize -fopt-info-vec -S %s -o %t 2>&1 | not grep vectorized
// RUN: %gcc -Os %dump -S %s -o %t | not grep SPLIT
// RUN: %gcc -O2 -fplugin-arg-superopt-limit=0 -S %s -o %t && %stock -O2 -S %s -o - | diff - %t
// RUN: %gcc -O2 -g -fcompare-debug -S %s -o %t
// RUN: %gcc -O3 -g -fcompare-debug -S %s -o %t

int sum(const int *a, int n, int *at) {
  int total = 0, found = 0, first = -1;
  // CHECK-DAG: vectorizes.c:[[@LINE+1]]:{{.*}} loop vectorized
  for (int i = 0; i < n; i++) {
    if (a[i] < 0 && !found)
      found = 1, first = i;
    total += a[i];
  }
  *at = first;
  return total;
}

void difference(const float *restrict a, float *restrict o, unsigned n) {
  // CHECK-DAG: vectorizes.c:[[@LINE+1]]:{{.*}} loop vectorized
  for (unsigned i = 0; i < n; i++)
    o[i] = a[i ? i - 1 : n - 1] - a[i + 1 == n ? 0 : i + 1];
}
