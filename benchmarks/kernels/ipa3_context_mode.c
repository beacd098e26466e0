/* A field of a context is a mode and another a shift. */
#include "kernel.h"

struct context {
  int mode, shift;
};
K void start(struct context *c) {
  c->mode = 2;
  c->shift = 3;
}
K void kernel_src(const struct context *c, const int *a, int *o, int n) {
  for (int i = 0; i < n; i++) {
    int v = a[i] >> c->shift;
    if (c->mode == 1)
      v = -v;
    else if (c->mode == 2)
      v += 5;
    else
      v ^= 9;
    o[i] = v;
  }
}
K void kernel_hand(const struct context *c, const int *a, int *o, int n) {
  for (int i = 0; i < n; i++) {
    int v = a[i] >> 3;
    if (2 == 1)
      v = -v;
    else if (2 == 2)
      v += 5;
    else
      v ^= 9;
    o[i] = v;
  }
}

enum { N = 4000, REPETITIONS = 20000 };
static int in[N], out[N];
static struct context context;
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
  start(&context);
}
#define CALL(k) (k(&context, in, out, N), 0)
#include "timed.h"
