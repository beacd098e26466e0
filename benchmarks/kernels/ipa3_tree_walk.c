/* A complete tree of constant depth. */
#include "kernel.h"

static unsigned walk(const unsigned *t, unsigned at, int depth) {
  if (depth == 0)
    return t[at];
  return (walk(t, 2 * at, depth - 1) * 3) ^ walk(t, 2 * at + 1, depth - 1);
}
K unsigned kernel_src(const unsigned *t) { return walk(t, 1, 7); }
K unsigned kernel_hand(const unsigned *t) {
  unsigned v[128];
  memcpy(v, t + 128, sizeof v);
  for (int n = 64; n; n /= 2)
    for (int i = 0; i < n; i++)
      v[i] = (v[2 * i] * 3) ^ v[2 * i + 1];
  return v[0];
}

enum { N = 4000, REPETITIONS = 400000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in)
#include "timed.h"
