/* Fills parts of a local buffer that is passed on later. */
#include "kernel.h"

K long use(const int *p) { return p[1] + p[500] + p[999]; }

K long kernel_src(const int *a, int n) {
  int kept[1024] = {0};
  for (int i = 0; i < n; i++)
    if (a[i] > 500)
      kept[i] = a[i] - 500;
  return use(kept);
}
K long kernel_hand(const int *a, int n) {
  int kept[1024] = {0};
  for (int i = 0; i < n; i++)
    kept[i] = a[i] > 500 ? a[i] - 500 : 0;
  return use(kept);
}

enum { N = 1 << 17, REPETITIONS = 50000 };
static int in[N];
static int out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000;
}
#define CALL(k) k(in + r % 128 * 1024, 1000)
#include "timed.h"
