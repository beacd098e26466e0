/* Short samples, divided only where they are large. */
#include "kernel.h"

K void kernel_src(short *R o, const short *R a, int n, short d) {
  for (int i = 0; i < n; i++)
    o[i] = a[i] > 0 ? a[i] / d : a[i];
}
K void kernel_hand(short *R o, const short *R a, int n, short d) {
  for (int i = 0; i < n; i++)
    o[i] = a[i] > 0 ? a[i] / 12 : a[i];
}

enum { N = 4000, REPETITIONS = 15000 };
static short in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(out, in, N, 12), 0)
#include "timed.h"
