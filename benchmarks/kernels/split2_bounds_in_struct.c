/* A window whose bounds are fields, which the output might overlap. */
#include "kernel.h"
struct window {
  int from, to;
};

K void kernel_src(const struct window *w, const int *R a, int *o, int n) {
  for (int i = 0; i < n; i++)
    o[i] = i >= w->from && i < w->to ? a[i] ^ 7 : -1;
}
K void kernel_hand(const struct window *w, const int *R a, int *o, int n) {
  int i = 0, from = w->from, to = w->to;
  for (; i < n && i < from; i++)
    o[i] = -1;
  for (; i < n && i < to; i++)
    o[i] = a[i] ^ 7;
  for (; i < n; i++)
    o[i] = -1;
}

enum { N = 4000, REPETITIONS = 120000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(&(struct window){700, 3100}, in, out, N), 0)
#include "timed.h"
