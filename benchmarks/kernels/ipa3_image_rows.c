/* An index is split into row and column by a global width. */
#include "kernel.h"

static int width;
K void resize(int w) { width = w; }
K void kernel_src(const int *R a, int *R o, int n) {
  for (int i = 0; i < n; i++)
    o[i] = a[i] + i / width * 5 + i % width;
}
K void kernel_hand(const int *R a, int *R o, int n) {
  for (int i = 0; i < n; i++)
    o[i] = a[i] + i / 40 * 5 + i % 40;
}

enum { N = 4000, REPETITIONS = 10000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() >> 4;
  resize(OPAQUE(40));
}
#define CALL(k) (k(in, out, N), 0)
#include "timed.h"
