/* A global is a shift and another a factor. */
#include "kernel.h"

static unsigned char shift;
static unsigned factor;
K void configure(void) {
  shift = 3;
  factor = 4;
}
K unsigned kernel_src(const unsigned *a, int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s ^= (a[i] >> shift) * factor;
  return s;
}
K unsigned kernel_hand(const unsigned *a, int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s ^= (a[i] >> 3) * 4;
  return s;
}

enum { N = 4000, REPETITIONS = 60000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
  configure();
}
#define CALL(k) k(in, N)
#include "timed.h"
