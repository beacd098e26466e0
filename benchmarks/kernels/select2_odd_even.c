/* One round of an odd-even sort, on 64-bit keys. */
#include "kernel.h"

K void kernel_src(long *a, int n) {
  for (int i = 0; i + 1 < n; i += 2)
    if (a[i] > a[i + 1]) {
      long t = a[i];
      a[i] = a[i + 1];
      a[i + 1] = t;
    }
}
K void kernel_hand(long *a, int n) {
  long none[2];
  for (int i = 0; i + 1 < n; i += 2) {
    long x = a[i], y = a[i + 1];
    volatile long *p = SEL(x > y, a + i, none);
    p[0] = y;
    p[1] = x;
  }
}

enum { N = 1 << 17, REPETITIONS = 400 };
static long in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (memcpy(out, in, sizeof in), k(out, N), 0)
#include "timed.h"
