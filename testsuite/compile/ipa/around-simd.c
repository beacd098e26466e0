// A copy of the outer loop would hold an `omp simd` loop that no longer vectorizes.
// RUN: %gcc -O2 -fopenmp-simd -fplugin-arg-superopt-only=ipa %details -S %s -o %t.s | FileCheck %s

// CHECK-NOT: is computed once
// CHECK: the loop cannot be copied
// CHECK-NOT: is computed once
float energy(const float *a, int n, int rows, int period) {
  float total = 0;
  for (int j = 0; j < rows; j++) {
    const float *row = a + j % period;
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < n; i++)
      sum += row[i] * row[i];
    total += sum;
  }
  return total;
}
