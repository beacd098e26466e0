/* The upper triangle of a covariance matrix, mirrored. */
#include "kernel.h"
#ifndef N
#define N 450
#endif

K void kernel_src(const double *R d, double *R c, int n, int m) {
  for (int i = 0; i < m; i++)
    for (int j = i; j < m; j++) {
      c[i * m + j] = 0;
      for (int k = 0; k < n; k++)
        c[i * m + j] += d[k * m + i] * d[k * m + j];
      c[i * m + j] /= n - 1;
      c[j * m + i] = c[i * m + j];
    }
}
K void kernel_hand(const double *R d, double *R c, int n, int m) {
  for (int i = 0; i < m; i++) {
    for (int j = i; j < m; j++)
      c[i * m + j] = 0;
    for (int k = 0; k < n; k++)
      for (int j = i; j < m; j++)
        c[i * m + j] += d[k * m + i] * d[k * m + j];
    for (int j = i; j < m; j++)
      c[j * m + i] = c[i * m + j] /= n - 1;
  }
}

enum { REPETITIONS = 1 + 40000000 / N / N / N };
static double in[N * N], out[N * N];
static void set_up(void) {
  for (int i = 0; i < N * N; i++)
    in[i] = rnd() % 99 / 7.;
}
#define CALL(k) (k(in, out, N, N), 0)
#include "timed.h"
