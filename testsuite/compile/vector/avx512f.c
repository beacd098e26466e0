// AVX-512F fuses in scalars and in 64 bytes. A remainder in 32 bytes would round twice.
// REQUIRES: x86_64
// RUN: %gcc -O2 -mavx512f -fplugin-arg-superopt-only=vector -S %s -o - | FileCheck %s --implicit-check-not=vmul
// RUN: %gcc -O2 -mavx512f -mfma -fplugin-arg-superopt-only=vector %dump -c %s -o %t.o | grep VECTOR:
// CHECK: vfmadd

void scaled(int m, int n, float *y, const float *p) {
  for (int j = 0; j < m; j++) {
    float k = p[j];
    for (int i = 0; i < n; i++)
      y[j * n + i] += k * p[i];
  }
}
