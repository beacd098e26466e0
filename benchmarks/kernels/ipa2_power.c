/* A power by squaring, with a constant exponent. */
#include "kernel.h"

static float power(float x, int n) {
  if (n == 0)
    return 1;
  float h = power(x, n / 2);
  return n % 2 ? h * h * x : h * h;
}
K void kernel_src(const float *R a, float *R o, int n) {
  for (int i = 0; i < n; i++)
    o[i] = power(a[i], 13);
}
K void kernel_hand(const float *R a, float *R o, int n) {
  for (int i = 0; i < n; i++) {
    float x = a[i], c = x * x * x, s = c * c;
    o[i] = s * s * x;
  }
}

enum { N = 4000, REPETITIONS = 5000 };
static float in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = 1 + rnd() % 99 / 100.f;
}
#define CALL(k) (k(in, out, N), 0)
#include "timed.h"
