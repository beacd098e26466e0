/* Too few divisions to pay for a reciprocal. */
#include "kernel.h"

K unsigned kernel_src(const unsigned *a, int n, unsigned d) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] / d;
  return s;
}
K unsigned kernel_hand(const unsigned *a, int n, unsigned d) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] / d;
  return s;
}

enum { N = 4000, REPETITIONS = 15000000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in, 3, 7)
#include "timed.h"
