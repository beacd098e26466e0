/* An inner loop with no count. */
#include "kernel.h"

K unsigned kernel_src(const unsigned *a, int n, unsigned base) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    for (unsigned x = a[i]; x; x /= base)
      s += x % base;
  return s;
}
K unsigned kernel_hand(const unsigned *a, int n, unsigned base) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    for (unsigned x = a[i]; x; x /= 10)
      s += x % 10;
  return s;
}

enum { N = 4000, REPETITIONS = 1000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() | 1u << 31;
}
#define CALL(k) k(in, N, 10)
#include "timed.h"
