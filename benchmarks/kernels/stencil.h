/* The twin and the data of a 3-point stencil. Define kernel_src, N and REPETITIONS first. */
K void kernel_hand(const float *R a, float *R o, int n) {
  if (n <= 0)
    return;
  o[0] = (a[0] + a[0] + a[n > 1]) * .25f;
  for (int i = 1; i < n - 1; i++)
    o[i] = (a[i - 1] + a[i] + a[i + 1]) * .25f;
  if (n > 1)
    o[n - 1] = (a[n - 2] + a[n - 1] + a[n - 1]) * .25f;
}

static float in[N + 64], out[N + 64];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000 / 7.f;
}
#define CALL(k) (k(in, out, N), 0)
#include "timed.h"
