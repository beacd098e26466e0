/* A recursion in three parts. */
#include "kernel.h"

static long fold(const int *a, unsigned n) {
  if (n < 3)
    return n == 1 ? a[0] : (long)a[0] - a[1];
  unsigned t = n / 3;
  long x = fold(a, t), y = fold(a + t, t), z = fold(a + 2 * t, n - 2 * t);
  return (x > y ? x : y) + z;
}
K long kernel_src(const int *a) { return fold(a, 81); }
K long kernel_hand(const int *a) {
  long v[81];
  for (int i = 0; i < 81; i++)
    v[i] = a[i];
  for (int n = 27; n; n /= 3)
    for (int i = 0; i < n; i++)
      v[i] = (v[3 * i] > v[3 * i + 1] ? v[3 * i] : v[3 * i + 1]) + v[3 * i + 2];
  return v[0];
}

enum { N = 4000, REPETITIONS = 1000000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in)
#include "timed.h"
