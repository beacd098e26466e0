/* A 64-bit hash written with shifts, over signed characters. */
#include "kernel.h"

K uint64_t kernel_src(const char *p, size_t n) {
  uint64_t h = 0;
  while (n--)
    h = *p++ + (h << 6) + (h << 16) - h;
  return h;
}
K uint64_t kernel_hand(const char *p, size_t n) {
  const uint64_t m = 65599, m2 = m * m;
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
static char in[N], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in, N)
#include "timed.h"
