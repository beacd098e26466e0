/* Passes over LENGTH elements, and keeps them once their total reaches MARK. Define those, N and
   REPETITIONS first. */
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

static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000;
}
#define CALL(k) k(in, out, LENGTH, MARK)
#include "timed.h"
