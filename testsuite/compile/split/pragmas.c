// Versions keep a loop's pragmas, and a loop that they would spoil is left alone.
// RUN: %gcc -O2 -fopenmp-simd %details -fopt-info-loop-vec -S %s -o %t > %t.out 2>&1
// RUN: FileCheck %s --implicit-check-not="possible aliasing" < %t.out

// CHECK-DAG: SPLIT: independent:
void independent(const int *a, int *o, int n, int p) {
#pragma GCC ivdep
  // CHECK-DAG: pragmas.c:{{.*}} loop vectorized
  for (int i = 0; i < n; i++)
    o[i] = i < p ? a[i] + 1 : a[i + 1] * 2;
}

// CHECK-DAG: SPLIT: unrolled:
void unrolled(const long *restrict a, long *restrict o, int n, int p) {
#pragma GCC unroll 4
  // CHECK-DAG: pragmas.c:{{.*}} loop unrolled 3 times
  for (int i = 0; i < n; i++)
    o[i] = i < p ? a[i] + 1 : a[i + 1] * 2;
}

// CHECK-DAG: DECLINED: simd: {{.*}} the loop has a simd pragma
void simd(const int *a, int *o, int n, int p) {
#pragma omp simd
  for (int i = 0; i < n; i++)
    o[i] = i < p ? a[i] + 1 : a[i + 1] * 2;
}
