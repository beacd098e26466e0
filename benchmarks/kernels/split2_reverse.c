/* A lagged difference, counting down. */
#include "kernel.h"

K void kernel_src(const long *R a, long *R o, int n, int lag) {
  for (int i = n - 1; i >= 0; i--)
    o[i] = i >= lag ? a[i] - a[i - lag] : a[i];
}
K void kernel_hand(const long *R a, long *R o, int n, int lag) {
  int i = n - 1;
  for (; i >= 0 && i >= lag; i--)
    o[i] = a[i] - a[i - lag];
  for (; i >= 0; i--)
    o[i] = a[i];
}

enum { N = 4000, REPETITIONS = 120000 };
static long in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(in, out, 1900, 300), 0)
#include "timed.h"
