/* A transpose of N by N floats. Define N and REPETITIONS first. */
#include "kernel.h"

K void kernel_src(const float *R a, float *R o, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      o[j * n + i] = a[i * n + j];
}
K void kernel_hand(const float *R a, float *R o, int n) {
  for (int jj = 0; jj < n; jj += 16)
    for (int ii = 0; ii < n; ii += 16)
      for (int j = jj; j < jj + 16 && j < n; j++)
        for (int i = ii; i < ii + 16 && i < n; i++)
          o[j * n + i] = a[i * n + j];
}

static float in[N * N], out[N * N];
static void set_up(void) {
  for (int i = 0; i < N * N; i++)
    in[i] = rnd() % 99 / 7., out[i] = 1;
}
#define CALL(k) (k(in, out, N), 0)
#include "timed.h"
