// Where products and sums may fuse, results are still stock GCC's to the bit.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=locality %dump %s -o %t | FileCheck %s
// RUN: %stock -O2 %s -o %t.stock && %run %t.stock > %t.expected && %run %t | diff - %t.expected
// RUN: %gcc -O3 -fplugin-arg-superopt-only=locality %s -o %t
// RUN: %stock -O3 %s -o %t.stock && %run %t.stock > %t.expected && %run %t | diff - %t.expected
#include <stdio.h>

#define FOR(i, n) for (int i = 0; i < (n); i++)
#ifdef __x86_64__
// One tuning fuses a chain of sums, and the other does not.
#define FUSING __attribute__((noipa, target("fma,tune=haswell")))
#define CHOOSY __attribute__((noipa, target("fma,tune=znver2")))
#define CAN_RUN __builtin_cpu_supports("fma")
#else
#define FUSING __attribute__((noipa))
#define CHOOSY FUSING
#define CAN_RUN 1
#endif
#define PARAMETERS const double *restrict a, const double *restrict x, double *restrict o, int n

#define DOT                                                                                        \
  FOR(j, n) {                                                                                      \
    double s = 0;                                                                                  \
    FOR(i, n) s -= a[i * n + j] * x[i];                                                            \
    o[j] = s * x[0] - x[j] * x[1];                                                                 \
  }
// CHECK-DAG: LOCALITY: fused:
FUSING void fused(PARAMETERS){DOT} // CHECK-DAG: LOCALITY: unfused:
CHOOSY void unfused(PARAMETERS){DOT}

// The first product leaves the source's inner loop, and the second would leave the new one.
// CHECK-DAG: LOCALITY: hoisted:
FUSING void hoisted(PARAMETERS) {
  FOR(j, n) FOR(i, n) o[i * n + j] = (a[i * n + j] + x[j] * x[0]) / 3 + x[i] * x[1];
}

// Once rows are jammed, the product feeds the next row's sum.
// CHECK-DAG: LOCALITY: in_memory:
FUSING void in_memory(const double *a, const double *x, double *o, int n) {
  FOR(j, n) FOR(i, n) o[j] = (o[j] + a[i * n + j]) * x[i];
}

// GCC sinks the last product out of the nest, and fuses it with the sum there.
FUSING void sunk(PARAMETERS) {
  double last, scale = x[2];
  int j = 0;
  do {
    double s = 0;
    int i = 0;
    do
      s += a[i * n + j];
    while (++i < n);
    o[j] = s;
    last = s * scale;
  } while (++j < n);
  o[n] = last - o[n - 1] / (1 / scale);
}

// The same of the loop around a nest, which would be copied for small sizes.
// CHECK-DAG: LOCALITY: sunk_around:
FUSING void sunk_around(PARAMETERS) {
  double last, scale = x[2];
  int r = 0;
  do {
    int j = 0;
    do {
      double s = 0;
      int i = 0;
      do
        s += a[i * n + j + r];
      while (++i < n - 1);
      o[j] = s;
    } while (++j < n);
    last = o[r] * scale;
  } while (++r < n / 8);
  o[n] = last - o[r - 1] / (1 / scale);
}

int main(void) {
  enum { N = 35 };
  static double a[N * N], o[N * N];
  void (*functions[])(PARAMETERS) = {fused, unfused, hoisted, in_memory, sunk, sunk_around};
  FOR(i, N * N) a[i] = (i * 37 % 101 + 1) / 7.;
  FOR(f, CAN_RUN ? 6 : 0) {
    functions[f](a, a + 5, o, N);
    FOR(i, N * N) printf("%a\n", o[i]);
  }
}
