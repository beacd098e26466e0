/* Every prefix's hash is stored. */
#include "kernel.h"

K void kernel_src(const unsigned char *R p, uint64_t *R o, int n) {
  uint64_t h = 0;
  for (int i = 0; i < n; i++)
    o[i] = h = h * 1000003 + p[i];
}
K void kernel_hand(const unsigned char *R p, uint64_t *R o, int n) {
  const uint64_t m = 1000003;
  uint64_t h = 0;
  for (; n >= 2; n -= 2, p += 2, o += 2) {
    uint64_t t = p[0] * m + p[1];
    __asm__("" : "+r"(t));
    o[0] = h * m + p[0];
    o[1] = h = h * (m * m) + t;
  }
  if (n)
    *o = h * m + *p;
}

#ifndef N
#define N 4000
#endif
enum { REPETITIONS = 12000 * 4000 / N };
static unsigned char in[N];
static uint64_t out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(in, out, N), 0)
#include "timed.h"
