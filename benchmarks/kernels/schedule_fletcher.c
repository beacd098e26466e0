/* Two coupled sums. */
#include "kernel.h"

K unsigned kernel_src(const unsigned char *p, unsigned n) {
  unsigned a = 1, b = 0;
  for (unsigned i = 0; i < n; i++) {
    a += p[i];
    b += a;
  }
  return b << 16 ^ a;
}
K unsigned kernel_hand(const unsigned char *p, unsigned n) {
  unsigned a = 1, b = n;
  for (unsigned i = 0; i < n; i++) {
    a += p[i];
    b += (n - i) * p[i];
  }
  return b << 16 ^ a;
}

#ifndef N
#define N 4000
#endif
enum { REPETITIONS = 24000 * 4000 / N };
static unsigned char in[N + 1], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in, N)
#include "timed.h"
