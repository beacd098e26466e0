/* A five-point stencil, column by column. */
#include "kernel.h"
#ifndef N
#define N 1500
#endif

K void kernel_src(const float *a, float *o, int h, int w) {
  for (int j = 1; j < w - 1; j++)
    for (int i = 1; i < h - 1; i++)
      o[i * w + j] =
          (a[(i - 1) * w + j] + a[(i + 1) * w + j] + a[i * w + j - 1] + a[i * w + j + 1]) * .25f;
}
K void kernel_hand(const float *a, float *o, int h, int w) {
  for (int i = 1; i < h - 1; i++)
    for (int j = 1; j < w - 1; j++)
      o[i * w + j] =
          (a[(i - 1) * w + j] + a[(i + 1) * w + j] + a[i * w + j - 1] + a[i * w + j + 1]) * .25f;
}

enum { REPETITIONS = 1 + 20000000 / N / N };
static float in[N * N], out[N * N];
static void set_up(void) {
  for (int i = 0; i < N * N; i++)
    in[i] = rnd() % 99 / 7., out[i] = 1;
}
#define CALL(k) (k(in, out, N, N), 0)
#include "timed.h"
