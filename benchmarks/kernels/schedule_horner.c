/* Horner's rule at a point known only at run time. */
#include "kernel.h"

K uint64_t kernel_src(const uint64_t *p, long n, uint64_t x) {
  uint64_t y = 0;
  for (long i = 0; i < n; i++)
    y = y * x + p[i];
  return y;
}
K uint64_t kernel_hand(const uint64_t *p, long n, uint64_t x) {
  const uint64_t m = x, m2 = m * m;
  uint64_t h = 0;
  for (; n >= 4; n -= 4, p += 4) {
    uint64_t t = p[0] * (m2 * m) + p[1] * m2 + p[2] * m + p[3];
    __asm__("" : "+r"(t));
    h = h * (m2 * m2) + t;
  }
  while (n--)
    h = h * m + *p++;
  return h;
}

#ifndef N
#define N 4000
#endif
enum { REPETITIONS = 12000 * 4000 / N };
static uint64_t in[N], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in, N, 1000003)
#include "timed.h"
