/* A polynomial hash modulo a prime. */
#include "kernel.h"

K uint64_t kernel_src(const unsigned char *p, int n) {
  uint64_t h = 0;
  for (int i = 0; i < n; i++)
    h = (h * 131 + p[i]) % 1000000007;
  return h;
}
K uint64_t kernel_hand(const unsigned char *p, int n) {
  uint64_t h = 0;
  for (; n >= 4; n -= 4, p += 4)
    h = (h * 294499921 + (p[0] * 2248091 + p[1] * 17161 + p[2] * 131 + p[3])) % 1000000007;
  while (n--)
    h = (h * 131 + *p++) % 1000000007;
  return h;
}

#ifndef N
#define N 4000
#endif
enum { REPETITIONS = 3000 * 4000 / N };
static unsigned char in[N + 1], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in, N)
#include "timed.h"
