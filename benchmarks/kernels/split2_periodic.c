/* Neighbours on a ring, by remainder. */
#include "kernel.h"

K void kernel_src(const int *R a, int *R o, int n) {
  for (int i = 0; i < n; i++)
    o[i] = a[(i + n - 1) % n] + a[(i + 1) % n];
}
K void kernel_hand(const int *R a, int *R o, int n) {
  o[0] = a[n - 1] + a[1 % n];
  for (int i = 1; i < n - 1; i++)
    o[i] = a[i - 1] + a[i + 1];
  if (n > 1)
    o[n - 1] = a[n - 2] + a[0];
}

enum { N = 4000, REPETITIONS = 30000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000;
}
#define CALL(k) (k(in, out, N), 0)
#include "timed.h"
