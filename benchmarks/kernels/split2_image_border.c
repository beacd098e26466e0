/* A blur that treats the border of an image apart. */
#include "kernel.h"

K void kernel_src(const uint8_t *R a, uint8_t *R o, int w, int h) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      int at = y * w + x;
      if (x == 0 || y == 0 || x == w - 1 || y == h - 1)
        o[at] = 0;
      else
        o[at] = (a[at - 1] + a[at + 1] + a[at - w] + a[at + w]) >> 2;
    }
}
K void kernel_hand(const uint8_t *R a, uint8_t *R o, int w, int h) {
  memset(o, 0, w);
  memset(o + (h - 1) * w, 0, w);
  for (int y = 1; y < h - 1; y++) {
    o[y * w] = o[y * w + w - 1] = 0;
    for (int at = y * w + 1; at < y * w + w - 1; at++)
      o[at] = (a[at - 1] + a[at + 1] + a[at - w] + a[at + w]) >> 2;
  }
}

enum { N = 4000, REPETITIONS = 60000 };
static uint8_t in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(in, out, 400, 10), 0)
#include "timed.h"
