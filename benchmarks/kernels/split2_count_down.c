/* A hold-off counter runs down to zero (at 4%). */
#include "kernel.h"

K void kernel_src(const int16_t *R a, int16_t *R o, unsigned n, unsigned hold) {
  for (unsigned i = 0; i < n; i++)
    if (hold) {
      hold--;
      o[i] = 0;
    } else
      o[i] = a[i] >> 1;
}
K void kernel_hand(const int16_t *R a, int16_t *R o, unsigned n, unsigned hold) {
  unsigned i = 0;
  for (; i < n && i < hold; i++)
    o[i] = 0;
  for (; i < n; i++)
    o[i] = a[i] >> 1;
}

enum { N = 4000, REPETITIONS = 120000 };
static int16_t in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(in, out, N, 150), 0)
#include "timed.h"
