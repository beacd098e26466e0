/* A global structure is assigned whole. */
#include "kernel.h"

static struct settings { unsigned low, span; } settings;
K void reset(void) { settings = (struct settings){10, 16}; }
K void kernel_src(const unsigned *a, unsigned *o, int n) {
  for (int i = 0; i < n; i++)
    o[i] = settings.low + a[i] % settings.span;
}
K void kernel_hand(const unsigned *a, unsigned *o, int n) {
  for (int i = 0; i < n; i++)
    o[i] = 10 + a[i] % 16;
}

enum { N = 4000, REPETITIONS = 15000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
  reset();
}
#define CALL(k) (k(in, out, N), 0)
#include "timed.h"
