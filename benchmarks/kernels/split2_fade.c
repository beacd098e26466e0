/* A double falls to its floor (at 7%), in a pointer loop. */
#include "kernel.h"

K void kernel_src(const double *R a, double *R o, long n, double g, double d) {
  while (n--) {
    g -= d;
    if (g < .25)
      g = .25;
    *o++ = *a++ * g;
  }
}
K void kernel_hand(const double *R a, double *R o, long n, double g, double d) {
  for (; n && g != .25; n--) {
    g -= d;
    if (g < .25)
      g = .25;
    *o++ = *a++ * g;
  }
  while (n--)
    *o++ = *a++ * g;
}

enum { N = 4000, REPETITIONS = 60000 };
static double in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(in, out, N, 1, .0027), 0)
#include "timed.h"
