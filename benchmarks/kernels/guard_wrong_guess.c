/* A global does not hold the constant that it is seen to be given. */
#include "kernel.h"

unsigned modulus = 7;
K unsigned kernel_src(const unsigned *a, int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] % modulus;
  return s;
}
K unsigned kernel_hand(const unsigned *a, int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] % modulus;
  return s;
}

enum { N = 4000, REPETITIONS = 15000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
  *(volatile unsigned *)OPAQUE(&modulus) = 11;
}
#define CALL(k) k(in, N)
#include "timed.h"
