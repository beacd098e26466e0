/* All-of over floats, with an unsigned counter; fails at 10%. */
#include "kernel.h"

K int kernel_src(const float *a, unsigned n) {
  int ok = 1;
  for (unsigned i = 0; i < n; i++)
    if (a[i] <= 0)
      ok = 0;
  return ok;
}
K int kernel_hand(const float *a, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    if (a[i] <= 0)
      return 0;
  return 1;
}

enum { N = 4000, REPETITIONS = 120000 };
static float in[N], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = i == 400 ? -1.f : 1.f + rnd() % 99;
}
#define CALL(k) k(in, N)
#include "timed.h"
