/* A congruential generator fills an array. */
#include "kernel.h"

K unsigned kernel_src(unsigned *o, unsigned n, unsigned s) {
  for (unsigned i = 0; i < n; i++) {
    s = s * 1664525 + 1013904223;
    o[i] = s >> 8;
  }
  return s;
}
K unsigned kernel_hand(unsigned *o, unsigned n, unsigned s) {
  const unsigned a = 1664525, c = 1013904223, a2 = a * a, c2 = c * a + c;
  for (; n >= 4; n -= 4) {
    const unsigned v[] = {s * a + c, s * a2 + c2, s * (a2 * a) + (c2 * a + c),
                     s * (a2 * a2) + (c2 * a2 + c2)};
    for (int j = 0; j < 4; j++)
      *o++ = v[j] >> 8;
    s = v[3];
  }
  while (n--) {
    s = s * a + c;
    *o++ = s >> 8;
  }
  return s;
}

#ifndef N
#define N 4000
#endif
enum { REPETITIONS = 12000 * 4000 / N };
static unsigned out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    out[i] = 0;
}
#define CALL(k) k(out, N, r)
#include "timed.h"
