/* A window's width comes from a constant structure, by way of a local. */
#include "kernel.h"

struct shape {
  int radius, gain;
};
static const struct shape small = {1, 3};
static inline void blur(const int *R a, int *R o, int n, int width) {
  for (int i = 0; i < n; i++) {
    int s = 0;
    for (int j = 0; j < width; j++)
      s += a[i + j];
    o[i] = s / width;
  }
}
static __attribute__((noinline)) void pass(const int *R a, int *R o, int n, const int *width) {
  blur(a, o, n, *width);
}
static __attribute__((noinline)) void filter(const int *a, int *o, int n, const struct shape *s) {
  int width = 2 * s->radius + 1;
  pass(a, o, n, &width);
}
K void kernel_src(const int *a, int *o, int n) { filter(a, o, n, &small); }
K void kernel_hand(const int *R a, int *R o, int n) { blur(a, o, n, 3); }

enum { N = 4000, REPETITIONS = 10000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() >> 4;
}
#define CALL(k) (k(in, out, N - 8), 0)
#include "timed.h"
