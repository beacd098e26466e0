/* Merges two sorted runs. */
#include "kernel.h"

K long kernel_src(const int *a, int n, const int *b, int m, int *o) {
  int i = 0, j = 0, k = 0;
  while (i < n && j < m)
    if (a[i] <= b[j])
      o[k++] = a[i++];
    else
      o[k++] = b[j++];
  return k;
}
K long kernel_hand(const int *a, int n, const int *b, int m, int *o) {
  int i = 0, j = 0, k = 0;
  while (i < n && j < m) {
    int c = a[i] <= b[j];
    o[k++] = *SEL(c, a + i, b + j);
    i += c;
    j += !c;
  }
  return k;
}

enum { N = 1 << 17, REPETITIONS = 400 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = i % (N / 2) ? in[i - 1] + __builtin_ctz(rnd() | 256) * 8 + rnd() % 8 : 0;
}
#define CALL(k) k(in, N / 2, in + N / 2, N / 2, out)
#include "timed.h"
