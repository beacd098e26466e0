/* A 64-bit budget only falls, and is spent at 6%. */
#include "kernel.h"

K void kernel_src(const uint16_t *R cost, uint16_t *R o, size_t n, int64_t budget) {
  for (size_t i = 0; i < n; i++) {
    budget -= cost[i];
    o[i] = budget > 0 ? cost[i] : cost[i] >> 4;
  }
}
K void kernel_hand(const uint16_t *R cost, uint16_t *R o, size_t n, int64_t budget) {
  size_t i = 0;
  for (; i < n && budget > 0; i++) {
    budget -= cost[i];
    o[i] = budget > 0 ? cost[i] : cost[i] >> 4;
  }
  for (; i < n; i++)
    o[i] = cost[i] >> 4;
}

enum { N = 4000, REPETITIONS = 120000 };
static uint16_t in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000;
}
#define CALL(k) (k(in, out, N, 120000), 0)
#include "timed.h"
