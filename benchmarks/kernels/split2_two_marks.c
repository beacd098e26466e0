/* The first low and the first high sample (both by 8%), beside a copy. */
#include "kernel.h"

K long kernel_src(const int *R a, int *R o, int n) {
  const int *low = 0, *high = 0;
  for (int i = 0; i < n; i++) {
    if (!low && a[i] < 0)
      low = a + i;
    if (!high && a[i] > 1000)
      high = a + i;
    o[i] = a[i] + 9;
  }
  return low && high ? high - low : 0;
}
K long kernel_hand(const int *R a, int *R o, int n) {
  const int *low = 0, *high = 0;
  int i = 0;
  for (; i < n && !(low && high); i++) {
    if (!low && a[i] < 0)
      low = a + i;
    if (!high && a[i] > 1000)
      high = a + i;
    o[i] = a[i] + 9;
  }
  for (; i < n; i++)
    o[i] = a[i] + 9;
  return low && high ? high - low : 0;
}

enum { N = 4000, REPETITIONS = 120000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000;
  in[90] = -1;
  in[310] = 2000;
}
#define CALL(k) k(in, out, N)
#include "timed.h"
