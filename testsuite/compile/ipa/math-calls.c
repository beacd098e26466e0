// GCC computes a math function of constants by itself, and rounds otherwise than the library.
// RUN: %stock -O2 %s -o %t.stock -lm && %run %t.stock > %t.expected
// RUN: %gcc -O2 %dump %s -o %t -lm > %t.dump && %run %t | diff - %t.expected
// RUN: FileCheck %s < %t.dump

#include <errno.h>
#include <math.h>
#include <stdio.h>

#define APART __attribute__((noinline))

APART double side(const int *a, int n, int d) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] % d;
  return sum + cbrt(d);
}

// CHECK: calls a version side_of_sum(d = 27)
APART double side_of_sum(const int *a, int n, int d) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] % d;
  return cbrt(a[0]) + sum;
}

double state[4];

// It is too large for the early inliner.
static inline double noted_side(int d) {
  double root = cbrt(d);
  if (state[0] > 1) {
    state[1] = state[2] * root + state[3];
    state[2] = state[1] * state[0] + root;
    state[3] = state[3] * root - state[0];
    state[0] /= root;
  }
  return root;
}

APART double side_by_helper(int *a, int n, int d) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] / d + a[i] % d;
  return noted_side(d);
}

APART void raise_all(double *x, int n, double exponent) {
  for (int i = 0; i < n; i++)
    x[i] = pow(x[i], exponent);
}

static int volume;

__attribute__((noipa)) double likely_side(const int *a, int n) {
  double result = 0;
  for (int i = 0; i < n; i++)
    if (a[i] % volume == 0)
      result = cbrt(volume);
  return result;
}

int a[100];
double x[100] = {1e200};

__attribute__((noipa)) void run(int n) {
  printf("%a %a\n", side(a, n, 27), side_of_sum(a, n, 27));
  printf("%a\n", side_by_helper(a, n, 27));
  errno = 0;
  raise_all(x, n, 2);
  printf("%d\n", errno);
  volume = 27;
  printf("%a\n", likely_side(a, n));
}

int main(void) { run(100); }
