/* A global is handed to the function that loops over it. */
#include "kernel.h"

static int radius;
K void configure(void) { radius = 2; }
static inline void widest(const short *R a, short *R o, int n, int w) {
  for (int i = 0; i < n; i++) {
    short m = 0;
    for (int j = 0; j < w; j++)
      m = a[i + j] > m ? a[i + j] : m;
    o[i] = m;
  }
}
static __attribute__((noinline)) void dilate(const short *R a, short *R o, int n, int w) {
  widest(a, o, n, w);
}
K void kernel_src(const short *a, short *o, int n) { dilate(a, o, n, 2 * radius + 1); }
K void kernel_hand(const short *R a, short *R o, int n) { widest(a, o, n, 5); }

enum { N = 4000, REPETITIONS = 6000 };
static short in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
  configure();
}
#define CALL(k) (k(in, out, N - 8), 0)
#include "timed.h"
