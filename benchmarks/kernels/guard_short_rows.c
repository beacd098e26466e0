/* Rows of 16 in which nothing is stored. */
#include "kernel.h"

K void kernel_src(const int *a, int *o, int w, int h, int t) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++)
      if (a[y * w + x] < t)
        o[y * w + x] = y;
}
K void kernel_hand(const int *a, int *o, int w, int h, int t) {
  int none;
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++)
      *SEL(a[y * w + x] < t, o + y * w + x, &none) = y;
}

enum { N = 4096, REPETITIONS = 60000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000;
}
#define CALL(k) (k(in, out, 16, N / 16, 0), 0)
#include "timed.h"
