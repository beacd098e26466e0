/* A filter that computes with floating-point numbers. */
#include "kernel.h"

K double kernel_src(const double *a, double *o, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    if (a[i] > 0) {
      *o++ = a[i] * 1.5;
      sum += a[i];
    }
  return sum;
}
K double kernel_hand(const double *a, double *o, int n) {
  double sum = 0, none;
  for (int i = 0; i < n; i++) {
    int c = a[i] > 0;
    *SEL(c, o, &none) = a[i] * 1.5;
    o += c;
    sum += a[i] * c;
  }
  return sum;
}

enum { N = 1 << 17, REPETITIONS = 400 };
static double in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = (int)rnd() >> 16;
}
#define CALL(k) k(in, out, N)
#include "timed.h"
