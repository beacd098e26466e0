/* The mean of each column, without restrict. */
#include "kernel.h"
#ifndef N
#define N 1500
#endif

K void kernel_src(const float *a, float *o, int h, int w) {
  for (int j = 0; j < w; j++) {
    float s = 0;
    for (int i = 0; i < h; i++)
      s += a[i * w + j];
    o[j] = s / h;
  }
}
K void kernel_hand(const float *a, float *o, int h, int w) {
  for (int j = 0; j < w; j++)
    o[j] = 0;
  for (int i = 0; i < h; i++)
    for (int j = 0; j < w; j++)
      o[j] += a[i * w + j];
  for (int j = 0; j < w; j++)
    o[j] /= h;
}

enum { REPETITIONS = 1 + 40000000 / N / N };
static float in[N * N], out[N];
static void set_up(void) {
  for (int i = 0; i < N * N; i++)
    in[i] = rnd() % 99 / 7.;
}
#define CALL(k) (k(in, out, N, N), 0)
#include "timed.h"
