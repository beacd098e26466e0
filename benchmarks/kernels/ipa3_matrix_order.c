/* A public global is the order of small matrices. */
#include "kernel.h"

int order;
K void choose(void) { order = 3; }
K void kernel_src(const int *m, const int *a, int *o, int n) {
  for (int v = 0; v < n; v++)
    for (int i = 0; i < order; i++) {
      int s = 0;
      for (int j = 0; j < order; j++)
        s += m[i * order + j] * a[v * order + j];
      o[v * order + i] = s;
    }
}
K void kernel_hand(const int *m, const int *a, int *o, int n) {
  for (int v = 0; v < n; v++)
    for (int i = 0; i < 3; i++) {
      int s = 0;
      for (int j = 0; j < 3; j++)
        s += m[i * 3 + j] * a[v * 3 + j];
      o[v * 3 + i] = s;
    }
}

enum { N = 4000, REPETITIONS = 6000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 999;
  choose();
}
#define CALL(k) (k(in, in, out, N / 3), 0)
#include "timed.h"
