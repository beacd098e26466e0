/* A transposed matrix times a vector, summed in memory, in variable-length arrays. */
#include "kernel.h"
#ifndef N
#define N 1500
#endif

K void kernel_src(int h, int w, float a[h][w], const float *x, float *y) {
  for (int j = 0; j < w; j++) {
    y[j] = 0;
    for (int i = 0; i < h; i++)
      y[j] += a[i][j] * x[i];
  }
}
K void kernel_hand(int h, int w, float a[h][w], const float *x, float *y) {
  for (int j = 0; j < w; j++)
    y[j] = 0;
  for (int i = 0; i < h; i++)
    for (int j = 0; j < w; j++)
      y[j] += a[i][j] * x[i];
}

enum { REPETITIONS = 1 + 40000000 / N / N };
static float in[N * N], out[N];
static void set_up(void) {
  for (int i = 0; i < N * N; i++)
    in[i] = rnd() % 99 / 7.;
}
#define CALL(k) (k(N, N, (void *)in, in, out), 0)
#include "timed.h"
