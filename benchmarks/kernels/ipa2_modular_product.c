/* Products modulo a prime, in 64 bits. */
#include "kernel.h"

K void kernel_src(const unsigned *a, unsigned *o, size_t n, uint64_t p) {
  for (size_t i = 0; i < n; i++)
    o[i] = (uint64_t)a[i] * a[n - 1 - i] % p;
}
K void kernel_hand(const unsigned *a, unsigned *o, size_t n, uint64_t p) {
  for (size_t i = 0; i < n; i++)
    o[i] = (uint64_t)a[i] * a[n - 1 - i] % 998244353;
}

enum { N = 4000, REPETITIONS = 10000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(in, out, N, 998244353), 0)
#include "timed.h"
