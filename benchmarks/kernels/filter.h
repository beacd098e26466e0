/* Keeps the elements below LIMIT. Define that, N, REPETITIONS and ELEMENT(i) first. */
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

static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = ELEMENT(i);
}
#define CALL(k) k(in, out, N, LIMIT)
#include "timed.h"
