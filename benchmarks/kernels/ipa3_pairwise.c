/* A pairwise sum with a short loop at its leaves. */
#include "kernel.h"

static float pairwise(const float *a, size_t n) {
  if (n <= 4) {
    float s = 0;
    for (size_t i = 0; i < n; i++)
      s += a[i];
    return s;
  }
  size_t m = n / 2;
  return pairwise(a, m) + pairwise(a + m, n - m);
}
K unsigned kernel_src(const float *a) { return pairwise(a, 256); }
K unsigned kernel_hand(const float *a) {
  float s = 0;
  for (int i = 0; i < 256; i++)
    s += a[i];
  return s;
}

enum { N = 4000, REPETITIONS = 300000 };
static float in[N], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 99;
}
#define CALL(k) k(in)
#include "timed.h"
