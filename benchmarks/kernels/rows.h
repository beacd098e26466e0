/* Takes a multiple of one row of N floats from each of the others. Define N first. */
#include "kernel.h"

K void kernel_src(float *m, const float *factors, int rows, int n) {
  for (int i = 1; i < rows; i++)
    for (int j = 0; j < n; j++)
      m[i * n + j] -= factors[i] * m[j];
}
K void kernel_hand(float *m, const float *factors, int rows, int n) {
  typedef float four __attribute__((vector_size(16), aligned(4)));
  for (int i = 1; i < rows; i++) {
    int j = 0;
    for (; j + 4 <= n; j += 4)
      *(four *)&m[i * n + j] -= factors[i] * *(four *)&m[j];
    for (; j < n; j++)
      m[i * n + j] -= factors[i] * m[j];
  }
}

enum { ROWS = 30, REPETITIONS = 200000000 / ROWS / (N + 2) };
static float factors[ROWS], out[ROWS * N];
static void set_up(void) {
  for (int i = 0; i < ROWS * N; i++)
    factors[i % ROWS] = out[i] = rnd() % 99 / 64.f;
}
#define CALL(k) (k(out, factors, ROWS, N), 0)
#include "timed.h"
