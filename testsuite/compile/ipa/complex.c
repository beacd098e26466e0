// GCC rounds a product of complex constants once, and the code for it rounds each term.
// REQUIRES: x86_64
// RUN: %stock -O2 %s -o %t.stock && %run %t.stock > %t.expected
// RUN: %gcc -O2 %dump %s -o %t > %t.dump && %run %t | diff - %t.expected
// RUN: FileCheck %s < %t.dump

#include <complex.h>
#include <stdio.h>

#define APART __attribute__((noinline))

APART double complex product(unsigned *a, int n, unsigned d, double x, double y) {
  for (int i = 0; i < n; i++)
    a[i] /= d;
  return CMPLX(x, y) * CMPLX(y + d, 0.3);
}

double state[4];

// It is too large for the early inliner.
static inline double complex noted_product(double x, double y) {
  if (state[0] > 1) {
    state[1] = state[2] * x + state[3];
    state[2] = state[1] * state[0] + y;
    state[3] = state[3] * x - state[0];
  }
  return CMPLX(x, y) * CMPLX(y + 3, 0.3);
}

APART double complex by_helper(unsigned *a, int n, unsigned d, double x, double y) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] / d + a[i] % d;
  return noted_product(x, y);
}

// CHECK: calls a version of_data(d = 3, x = 1.1e+0)
APART double complex of_data(unsigned *a, int n, unsigned d, double x) {
  for (int i = 0; i < n; i++)
    a[i] /= d;
  return CMPLX(x, d) * CMPLX(state[0], state[1]);
}

unsigned a[100];

__attribute__((noipa)) void run(int n) {
  printf("%a\n", creal(product(a, n, 3, 1.1, 0.9)));
  printf("%a\n", creal(by_helper(a, n, 3, 1.1, 0.9)));
  printf("%a\n", creal(of_data(a, n, 3, 1.1)));
}

int main(void) { run(100); }
