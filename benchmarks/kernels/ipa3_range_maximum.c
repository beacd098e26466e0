/* A recursion on two constant bounds. */
#include "kernel.h"

static int best(const int *a, int lo, int hi) {
  if (hi - lo == 1)
    return a[lo];
  int mid = (lo + hi) / 2, l = best(a, lo, mid), r = best(a, mid, hi);
  return l > r ? l : r;
}
K int kernel_src(const int *a) { return best(a, 0, 48); }
K int kernel_hand(const int *a) {
  int m = a[0];
  for (int i = 1; i < 48; i++)
    m = a[i] > m ? a[i] : m;
  return m;
}

enum { N = 4000, REPETITIONS = 1000000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in)
#include "timed.h"
