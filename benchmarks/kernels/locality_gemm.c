/* C = alpha A B + beta C, with leading dimensions. */
#include "kernel.h"
#ifndef N
#define N 400
#endif

K void kernel_src(int n, float alpha, const float *a, const float *b, float beta, float *c,
                  int ld) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float s = 0;
      for (int k = 0; k < n; k++)
        s += a[i * ld + k] * b[k * ld + j];
      c[i * ld + j] = alpha * s + beta * c[i * ld + j];
    }
}
K void kernel_hand(int n, float alpha, const float *a, const float *b, float beta, float *c,
                   int ld) {
  for (int i = 0; i < n; i++) {
    float s[N] = {0};
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        s[j] += a[i * ld + k] * b[k * ld + j];
    for (int j = 0; j < n; j++)
      c[i * ld + j] = alpha * s[j] + beta * c[i * ld + j];
  }
}

enum { REPETITIONS = 1 + 40000000 / N / N / N };
static float in[2 * N * N], out[N * N];
static void set_up(void) {
  for (int i = 0; i < 2 * N * N; i++)
    in[i] = rnd() % 99 / 7.;
}
#define CALL(k) (k(N, 1.5f, in, in + N * N, .25f, out, N), 0)
#include "timed.h"
