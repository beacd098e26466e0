/* A binary search in a table of constant size. */
#include "kernel.h"

static const unsigned *lower(const unsigned *a, int n, unsigned key) {
  if (n == 1)
    return a;
  int h = n / 2;
  return lower(a[h] <= key ? a + h : a, n - h, key);
}
K long kernel_src(const unsigned *a, int n) {
  long s = 0;
  for (int i = 0; i < n; i++)
    s += lower(a, 64, a[i] * 77 % 70000) - a;
  return s;
}
K long kernel_hand(const unsigned *a, int n) {
  long s = 0;
  for (int i = 0; i < n; i++) {
    unsigned key = a[i] * 77 % 70000;
    const unsigned *p = a;
    for (int h = 32; h; h /= 2)
      p += p[h] <= key ? h : 0;
    s += p - a;
  }
  return s;
}

enum { N = 4000, REPETITIONS = 3000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = i * 1000;
}
#define CALL(k) k(in, N)
#include "timed.h"
