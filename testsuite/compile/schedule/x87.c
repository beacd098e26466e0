// Vectors would round the product, which the x87 keeps with extra bits.
// REQUIRES: x86_64
// RUN: %gcc -O2 -mfpmath=387 -fplugin-arg-superopt-only=schedule %details -S %s -o %t | FileCheck %s

// CHECK: DECLINED: dither: {{.*}} could be rounded otherwise
void dither(float *a, unsigned x, int n) {
  for (int i = 0; i < n; i++) {
    x = x * 1664525 + 1013904223;
    a[i] = a[i] * 0.3f + (int)x * 1.1e-9f;
  }
}
