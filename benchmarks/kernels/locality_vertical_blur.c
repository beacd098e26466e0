/* A vertical filter on bytes, clamped at the edges. */
#include "kernel.h"
#ifndef N
#define N 1500
#endif

K void kernel_src(const uint8_t *a, uint8_t *o, int h, int w, const uint8_t *taps, int r) {
  for (int x = 0; x < w; x++)
    for (int y = 0; y < h; y++) {
      int s = 0;
      for (int t = -r; t <= r; t++) {
        int row = y + t < 0 ? 0 : y + t >= h ? h - 1 : y + t;
        s += a[row * w + x] * taps[t + r];
      }
      o[y * w + x] = s >> 8;
    }
}
K void kernel_hand(const uint8_t *a, uint8_t *o, int h, int w, const uint8_t *taps, int r) {
  for (int y = 0; y < h; y++) {
    int s[N] = {0};
    for (int t = -r; t <= r; t++) {
      int row = y + t < 0 ? 0 : y + t >= h ? h - 1 : y + t;
      for (int x = 0; x < w; x++)
        s[x] += a[row * w + x] * taps[t + r];
    }
    for (int x = 0; x < w; x++)
      o[y * w + x] = s[x] >> 8;
  }
}

enum { REPETITIONS = 1 + 5000000 / N / N };
static uint8_t in[N * N], out[N * N];
static const uint8_t taps[] = {4, 24, 60, 80, 60, 24, 4};
static void set_up(void) {
  for (int i = 0; i < N * N; i++)
    in[i] = rnd(), out[i] = 1;
}
#define CALL(k) (k(in, out, N, N, taps, 3), 0)
#include "timed.h"
