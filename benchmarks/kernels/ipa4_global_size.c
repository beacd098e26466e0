/* A global is the size that a recursion halves. */
#include "kernel.h"

static int leaves;
K void plant(void) { leaves = 32; }
static unsigned mixed(const unsigned *a, int n) {
  return n == 1 ? a[0] : (mixed(a, n / 2) ^ 5) + mixed(a + n / 2, n - n / 2);
}
K unsigned kernel_src(const unsigned *a) { return mixed(a, leaves); }
K unsigned kernel_hand(const unsigned *a) {
  unsigned v[32];
  memcpy(v, a, sizeof v);
  for (int n = 16; n; n /= 2)
    for (int i = 0; i < n; i++)
      v[i] = (v[2 * i] ^ 5) + v[2 * i + 1];
  return v[0];
}

enum { N = 4000, REPETITIONS = 2000000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
  plant();
}
#define CALL(k) k(in)
#include "timed.h"
