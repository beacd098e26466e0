/* Signed division by an argument. */
#include "kernel.h"

K void kernel_src(const int *a, int *o, int n, int d) {
  for (int i = 0; i < n; i++)
    o[i] = a[i] / d;
}
K void kernel_hand(const int *a, int *o, int n, int d) {
  for (int i = 0; i < n; i++)
    o[i] = a[i] / -37;
}

enum { N = 4000, REPETITIONS = 15000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(in, out, N, -37), 0)
#include "timed.h"
