/* A transform of constant size recurses and then loops. */
#include "kernel.h"

static void transform(unsigned *a, int n) {
  if (n == 1)
    return;
  int h = n / 2;
  transform(a, h);
  transform(a + h, h);
  for (int i = 0; i < h; i++) {
    unsigned x = a[i], y = a[i + h];
    a[i] = x + y;
    a[i + h] = x - y + 1;
  }
}
K unsigned kernel_src(unsigned *a) {
  transform(a, 128);
  return a[5];
}
K unsigned kernel_hand(unsigned *a) {
  for (int h = 1; h < 128; h *= 2)
    for (int b = 0; b < 128; b += 2 * h)
      for (int i = b; i < b + h; i++) {
        unsigned x = a[i], y = a[i + h];
        a[i] = x + y;
        a[i + h] = x - y + 1;
      }
  return a[5];
}

enum { N = 4000, REPETITIONS = 200000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in)
#include "timed.h"
