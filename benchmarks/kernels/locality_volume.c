/* A three-dimensional nest in the worst order. */
#include "kernel.h"
#ifndef N
#define N 128
#endif

K void kernel_src(const int *a, int *o, long n) {
  for (long k = 0; k < n; k++)
    for (long j = 0; j < n; j++)
      for (long i = 0; i < n; i++)
        o[(i * n + j) * n + k] = a[(i * n + j) * n + k] * 3 + i;
}
K void kernel_hand(const int *a, int *o, long n) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++)
      for (long k = 0; k < n; k++)
        o[(i * n + j) * n + k] = a[(i * n + j) * n + k] * 3 + i;
}

enum { REPETITIONS = 1 + 5000000 / N / N / N };
static int in[N * N * N], out[N * N * N];
static void set_up(void) {
  for (int i = 0; i < N * N * N; i++)
    in[i] = rnd() % 99, out[i] = 1;
}
#define CALL(k) (k(in, out, N), 0)
#include "timed.h"
