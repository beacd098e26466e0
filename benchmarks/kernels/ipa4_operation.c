/* A constant chooses the operation, by way of a table. */
#include "kernel.h"

static const unsigned char operations[] = {2, 0, 3, 1};
static inline void combine(int *R o, const int *R a, int n, int op) {
  for (int i = 0; i < n; i++)
    switch (op) {
    case 0: o[i] += a[i] >> 20; break;
    case 1: o[i] &= a[i]; break;
    case 2: o[i] |= a[i]; break;
    case 3: o[i] ^= a[i]; break;
    default: o[i] = 0;
    }
}
static __attribute__((noinline)) void apply(int *R o, const int *R a, int n, int op) {
  combine(o, a, n, op);
}
static __attribute__((noinline)) void step(int *o, const int *a, int n, int phase) {
  apply(o, a, n, operations[phase & 3]);
  o[0]++;
}
K void kernel_src(int *o, const int *a, int n) { step(o, a, n, 6); }
K void kernel_hand(int *R o, const int *R a, int n) {
  combine(o, a, n, 3);
  o[0]++;
}

enum { N = 4000, REPETITIONS = 20000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(out, in, N), 0)
#include "timed.h"
