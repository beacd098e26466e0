// Under the mask of an SVE loop, GCC 15 does not fuse a product with the sum of a constant.
// REQUIRES: aarch64
// RUN: %gcc -O2 -march=armv8.2-a+sve -fplugin-arg-superopt-only=vector -S %s -o - | FileCheck %s --implicit-check-not=fmul
// CHECK: {{fmadd|fnmsub}}

void lowered(int m, int n, float *y, const float *p) {
  for (int j = 0; j < m; j++) {
    float k = p[j];
    for (int i = 0; i < n; i++)
      y[i] = k * p[i] - 1;
  }
}
