// The pass comes after the vectorizer, so a loop that stock GCC vectorizes still is.
// RUN: %gcc -O3 -fopt-info-vec-optimized %dump -c %s -o %t.o 2>&1 | FileCheck %s
// CHECK: loop vectorized
// CHECK: REWRITE: swap_all
void swap_all(unsigned *restrict out, const unsigned *restrict in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = (in[i] & in[i] >> 3) + (in[i] & ~(in[i] >> 3));
}
