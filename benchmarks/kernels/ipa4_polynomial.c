/* A recursion counts down a constant degree. */
#include "kernel.h"

static unsigned horner(const unsigned *c, unsigned x, int degree) {
  return degree == 0 ? c[0] : (horner(c + 1, x, degree - 1) * x + c[0]) >> 1;
}
K void kernel_src(const unsigned *R a, unsigned *R o, int n) {
  for (int i = 0; i < n; i++)
    o[i] = horner(a, a[i], 6);
}
K void kernel_hand(const unsigned *R a, unsigned *R o, int n) {
  for (int i = 0; i < n; i++) {
    unsigned h = a[6];
    for (int j = 5; j >= 0; j--)
      h = (h * a[i] + a[j]) >> 1;
    o[i] = h;
  }
}

enum { N = 4000, REPETITIONS = 5000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(in, out, N), 0)
#include "timed.h"
