/* A loop that would be split, run for four iterations. */
#include "kernel.h"

K int kernel_src(const int *R a, int *R o, int n, int skip) {
  int pos = 0;
  for (int i = 0; i < n; i++) {
    pos += a[i] & 255;
    o[i] = pos >= skip ? a[i] + 1 : 0;
  }
  return pos;
}
K int kernel_hand(const int *R a, int *R o, int n, int skip) { return kernel_src(a, o, n, skip); }

enum { N = 4000, REPETITIONS = 60000000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000;
}
#define CALL(k) k(in, out, 4, 300)
#include "timed.h"
