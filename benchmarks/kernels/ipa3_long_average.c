/* Signed numbers of 64 bits. */
#include "kernel.h"

K void kernel_src(const long *a, long *o, long n, long d) {
  for (long i = 0; i < n; i++)
    o[i] = a[i] / d;
}
K void kernel_hand(const long *a, long *o, long n, long d) {
  for (long i = 0; i < n; i++)
    o[i] = a[i] / 86400;
}

enum { N = 4000, REPETITIONS = 8000 };
static long in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = (long)(int)rnd() * 1000;
}
#define CALL(k) (k(in, out, N, 86400), 0)
#include "timed.h"
