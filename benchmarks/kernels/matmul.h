/* A product of N by N matrices in flat arrays. Define N first. */
#include "kernel.h"

K void kernel_src(const double *R a, const double *R b, double *R c, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double s = 0;
      for (int k = 0; k < n; k++)
        s += a[i * n + k] * b[k * n + j];
      c[i * n + j] = s;
    }
}
K void kernel_hand(const double *R a, const double *R b, double *R c, int n) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++)
      c[i * n + j] = 0;
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
  }
}

enum { REPETITIONS = 1 + 40000000 / N / N / N };
static double in[2 * N * N], out[N * N];
static void set_up(void) {
  for (int i = 0; i < 2 * N * N; i++)
    in[i] = rnd() % 99 / 7.;
}
#define CALL(k) (k(in, in + N * N, out, N), 0)
#include "timed.h"
