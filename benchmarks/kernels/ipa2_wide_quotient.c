/* Quotients of 64 bits. */
#include "kernel.h"

K uint64_t kernel_src(const uint64_t *a, int n, uint64_t d) {
  uint64_t s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] / d;
  return s;
}
K uint64_t kernel_hand(const uint64_t *a, int n, uint64_t d) {
  uint64_t s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] / 1000;
  return s;
}

enum { N = 4000, REPETITIONS = 8000 };
static uint64_t in[N], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = (uint64_t)rnd() << 32 | rnd();
}
#define CALL(k) k(in, N, 1000)
#include "timed.h"
