/* Both halves of a sum are calls, one of which GCC turns into a loop. */
#include "kernel.h"

static unsigned sum(const unsigned *a, int n) {
  return n == 1 ? a[0] : sum(a, n / 2) + sum(a + n / 2, n - n / 2);
}
K unsigned kernel_src(const unsigned *a) { return sum(a, 100); }
K unsigned kernel_hand(const unsigned *a) {
  unsigned s = 0;
  for (int i = 0; i < 100; i++)
    s += a[i];
  return s;
}

enum { N = 4000, REPETITIONS = 600000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in)
#include "timed.h"
