/* h = h * 31 + c. */
#include "kernel.h"

K unsigned kernel_src(const unsigned char *p, int n) {
  unsigned h = 0;
  for (int i = 0; i < n; i++)
    h = h * 31 + p[i];
  return h;
}
K unsigned kernel_hand(const unsigned char *p, int n) {
  const unsigned m = 31, m2 = m * m;
  unsigned h = 0;
  for (; n >= 4; n -= 4, p += 4) {
    unsigned t = p[0] * (m2 * m) + p[1] * m2 + p[2] * m + p[3];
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
static unsigned char in[N + 1], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in, N)
#include "timed.h"
