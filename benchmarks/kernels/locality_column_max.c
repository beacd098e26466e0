/* The largest byte of each column, with unsigned indices. */
#include "kernel.h"
#ifndef N
#define N 2000
#endif

K void kernel_src(const uint8_t *a, uint8_t *o, unsigned h, unsigned w) {
  for (unsigned j = 0; j < w; j++) {
    uint8_t m = 0;
    for (unsigned i = 0; i < h; i++)
      if (a[i * w + j] > m)
        m = a[i * w + j];
    o[j] = m;
  }
}
K void kernel_hand(const uint8_t *a, uint8_t *o, unsigned h, unsigned w) {
  memset(o, 0, w);
  for (size_t i = 0; i < h; i++)
    for (size_t j = 0; j < w; j++)
      o[j] = a[i * w + j] > o[j] ? a[i * w + j] : o[j];
}

enum { REPETITIONS = 1 + 40000000 / N / N };
static uint8_t in[N * N], out[N];
static void set_up(void) {
  for (int i = 0; i < N * N; i++)
    in[i] = rnd() % 251;
}
#define CALL(k) (k(in, out, N, N), 0)
#include "timed.h"
