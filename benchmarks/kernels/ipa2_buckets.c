/* A histogram of remainders. */
#include "kernel.h"

K void kernel_src(const unsigned *a, unsigned *o, int n, unsigned size) {
  for (int i = 0; i < n; i++)
    o[a[i] % size]++;
}
K void kernel_hand(const unsigned *a, unsigned *o, int n, unsigned size) {
  for (int i = 0; i < n; i++)
    o[a[i] % 1021]++;
}

enum { N = 4000, REPETITIONS = 15000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(in, out, N, 1021), 0)
#include "timed.h"
