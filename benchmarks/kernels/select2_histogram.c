/* A histogram of the elements that pass a test. */
#include "kernel.h"

K void kernel_src(const unsigned *a, unsigned n, unsigned *counts) {
  for (unsigned i = 0; i < n; i++)
    if (a[i] >> 8 < 1u << 23)
      counts[a[i] & 255]++;
}
K void kernel_hand(const unsigned *a, unsigned n, unsigned *counts) {
  unsigned none = 0;
  for (unsigned i = 0; i < n; i++)
    ++*SEL(a[i] >> 8 < 1u << 23, counts + (a[i] & 255), &none);
}

enum { N = 1 << 17, REPETITIONS = 400 };
static unsigned in[N];
static unsigned out[256];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(in, N, out), 0)
#include "timed.h"
