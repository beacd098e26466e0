/* A hash of a string that ends at a terminator. */
#include "kernel.h"

K unsigned kernel_src(const unsigned char *p) {
  unsigned h = 0;
  while (*p)
    h = h * 65599 + *p++;
  return h;
}
K unsigned kernel_hand(const unsigned char *p) {
  size_t n = strlen((const char *)p);
  const unsigned m = 65599, m2 = m * m;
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
    in[i] = rnd() | 1;
}
#define CALL(k) k(in)
#include "timed.h"
