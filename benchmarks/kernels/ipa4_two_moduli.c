/* Two callers each compute a modulus, in 64 bits. */
#include "kernel.h"

static inline uint64_t residues(const uint64_t *a, int n, uint64_t m) {
  uint64_t s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] % m;
  return s;
}
static __attribute__((noinline)) uint64_t check(const uint64_t *a, int n, uint64_t m) {
  return residues(a, n, m);
}
static __attribute__((noinline)) uint64_t mersenne(const uint64_t *a, int n, int bits, int less) {
  return check(a, n, (1ull << bits) - less) + 1;
}
K uint64_t kernel_src(const uint64_t *a, int n) {
  return mersenne(a, n, 13, 1) ^ mersenne(a, n, 10, 0);
}
K uint64_t kernel_hand(const uint64_t *a, int n) {
  return (residues(a, n, 8191) + 1) ^ (residues(a, n, 1024) + 1);
}

enum { N = 4000, REPETITIONS = 4000 };
static uint64_t in[N], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = (uint64_t)rnd() << 32 | rnd();
}
#define CALL(k) k(in, N)
#include "timed.h"
