/* A quarter turn of an image of bytes. */
#include "kernel.h"
#ifndef N
#define N 2048
#endif

K void kernel_src(const uint8_t *a, uint8_t *o, int h, int w) {
  for (int i = 0; i < h; i++)
    for (int j = 0; j < w; j++)
      o[j * h + h - 1 - i] = a[i * w + j];
}
K void kernel_hand(const uint8_t *a, uint8_t *o, int h, int w) {
  for (int jj = 0; jj < w; jj += 16)
    for (int ii = 0; ii < h; ii += 16)
      for (int j = jj; j < jj + 16 && j < w; j++)
        for (int i = ii; i < ii + 16 && i < h; i++)
          o[j * h + h - 1 - i] = a[i * w + j];
}

enum { REPETITIONS = 1 + 20000000 / N / N };
static uint8_t in[N * N], out[N * N];
static void set_up(void) {
  for (int i = 0; i < N * N; i++)
    in[i] = rnd(), out[i] = 1;
}
#define CALL(k) (k(in, out, N, N), 0)
#include "timed.h"
