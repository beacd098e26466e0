/* A signed divisor is chosen by a flag, two calls up. */
#include "kernel.h"

static __attribute__((noinline)) long total(const int *a, int n, int d) {
  long s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] / d;
  return s;
}
static __attribute__((noinline)) long pick(const int *a, int n, int fine) {
  return total(a, n, fine ? 7 : 11) + 1;
}
static __attribute__((noinline)) long start(const int *a, int n, int level) {
  return pick(a, n, level > 2) - 1;
}
K long kernel_src(const int *a, int n) { return start(a, n, 1); }
K long kernel_hand(const int *a, int n) {
  long s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] / 11;
  return s;
}

enum { N = 4000, REPETITIONS = 15000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in, N)
#include "timed.h"
