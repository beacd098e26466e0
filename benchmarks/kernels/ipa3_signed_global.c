/* A public global divides signed numbers, and the stores may alias it. */
#include "kernel.h"

int quantum;
__attribute__((noinline)) void tune(int level) { quantum = 3 * level + 1; }
K void kernel_src(int *o, const int *a, int n) {
  for (int i = 0; i < n; i++)
    o[i] = a[i] / quantum + a[i] % quantum;
}
K void kernel_hand(int *o, const int *a, int n) {
  for (int i = 0; i < n; i++)
    o[i] = a[i] / 13 + a[i] % 13;
}

enum { N = 4000, REPETITIONS = 8000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
  tune(4);
}
#define CALL(k) (k(out, in, N), 0)
#include "timed.h"
