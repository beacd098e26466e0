/* A filter that keeps everything, in runs of 1000. */
#include "kernel.h"

K int kernel_src(const int *a, int *o, int n, int t) {
  int k = 0;
  for (int i = 0; i < n; i++)
    if (a[i] < t)
      o[k++] = a[i];
  return k;
}
K int kernel_hand(const int *a, int *o, int n, int t) {
  int k = 0, none;
  for (int i = 0; i < n; i++) {
    int c = a[i] < t;
    *SEL(c, o + k, &none) = a[i];
    k += c;
  }
  return k;
}

enum { N = 1000, REPETITIONS = 256000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000;
}
#define CALL(k) k(in, out, N, 1000)
#include "timed.h"
