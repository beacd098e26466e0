/* A 64-bit product. */
#include "kernel.h"

K uint64_t kernel_src(const uint64_t *p, int n) {
  uint64_t h = 1;
  for (int i = 0; i < n; i++)
    h *= p[i];
  return h;
}
K uint64_t kernel_hand(const uint64_t *p, int n) {
  uint64_t a = 1, b = 1, c = 1, d = 1;
  int i = 0;
  for (; n - i >= 4; i += 4) {
    a *= p[i], b *= p[i + 1], c *= p[i + 2], d *= p[i + 3];
    __asm__("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d));
  }
  for (; i < n; i++)
    a *= p[i];
  return a * b * c * d;
}

#ifndef N
#define N 4000
#endif
enum { REPETITIONS = 12000 * 4000 / N };
static uint64_t in[N], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() | 1;
}
#define CALL(k) k(in, N)
#include "timed.h"
