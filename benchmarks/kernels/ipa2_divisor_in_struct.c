/* The stores may alias the divisor. */
#include "kernel.h"

struct codec {
  int bias, step;
};
K void kernel_src(const struct codec *c, const int *a, int *o, int n) {
  for (int i = 0; i < n; i++)
    o[i] = (a[i] >> 1) / c->step;
}
K void kernel_hand(const struct codec *c, const int *a, int *o, int n) {
  for (int i = 0; i < n; i++)
    o[i] = (a[i] >> 1) / 23;
}

enum { N = 4000, REPETITIONS = 15000 };
static int in[N], out[N];
static struct codec codec;
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
  codec.step = OPAQUE(23);
}
#define CALL(k) (k(&codec, in, out, N), 0)
#include "timed.h"
