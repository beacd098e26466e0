/* Gauss-Jordan inverse with compare-and-swap pivoting; hand swaps rows without a branch.
   Define N and REPETITIONS first. */
#include "kernel.h"

K void kernel_src(double *m, int n) {
  for (int c = 0; c < n; c++) {
    int w = 2 * n;
    for (int r = c + 1; r < n; r++) {
      if (__builtin_fabs(m[r * w + c]) > __builtin_fabs(m[c * w + c]))
        for (int j = 0; j < w; j++) {
          double t = m[r * w + j];
          m[r * w + j] = m[c * w + j];
          m[c * w + j] = t;
        }
    }
    double d = 1 / m[c * w + c];
    for (int j = 0; j < w; j++)
      m[c * w + j] *= d;
    for (int r = 0; r < n; r++)
      if (r != c) {
        double f = m[r * w + c];
        for (int j = 0; j < w; j++)
          m[r * w + j] -= f * m[c * w + j];
      }
  }
}
K void kernel_hand(double *m, int n) {
  for (int c = 0; c < n; c++) {
    int w = 2 * n;
    for (int r = c + 1; r < n; r++) {
      int s = c + ((r - c) & -(__builtin_fabs(m[r * w + c]) > __builtin_fabs(m[c * w + c])));
      __asm__("" : "+r"(s));
      for (int j = 0; j < w; j++) {
        double t = m[s * w + j];
        m[s * w + j] = m[c * w + j];
        m[c * w + j] = t;
      }
    }
    double d = 1 / m[c * w + c];
    for (int j = 0; j < w; j++)
      m[c * w + j] *= d;
    for (int r = 0; r < n; r++)
      if (r != c) {
        double f = m[r * w + c];
        for (int j = 0; j < w; j++)
          m[r * w + j] -= f * m[c * w + j];
      }
  }
}

enum { S = (1 << 19) / (N * N) };
static double in[S][2 * N * N], out[2 * N * N];
static void set_up(void) {
  for (int s = 0; s < S; s++)
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++)
        in[s][i * 2 * N + j] = rnd() / 4e9 - .5, in[s][i * 2 * N + N + j] = i == j;
}
#define REPEAT(k) (memcpy(out, in[r % S], sizeof out), k(out, N), h = mix(h, out + N, 8))
#include "timed.h"
