/* The length of each column, with size_t indices and a call that may set errno. */
#include "kernel.h"
#ifndef N
#define N 1200
#endif

K void kernel_src(const double *R a, double *R o, size_t h, size_t w) {
  for (size_t j = 0; j < w; j++) {
    double s = 0;
    for (size_t i = 0; i < h; i++)
      s += a[i * w + j] * a[i * w + j];
    o[j] = __builtin_sqrt(s);
  }
}
K void kernel_hand(const double *R a, double *R o, size_t h, size_t w) {
  for (size_t j = 0; j < w; j++)
    o[j] = 0;
  for (size_t i = 0; i < h; i++)
    for (size_t j = 0; j < w; j++)
      o[j] += a[i * w + j] * a[i * w + j];
  for (size_t j = 0; j < w; j++)
    o[j] = __builtin_sqrt(o[j]);
}

enum { REPETITIONS = 1 + 40000000 / N / N };
static double in[N * N], out[N];
static void set_up(void) {
  for (int i = 0; i < N * N; i++)
    in[i] = rnd() % 99 / 7.;
}
#define CALL(k) (k(in, out, N, N), 0)
#include "timed.h"
