/* Each remainder of 64 signed bits waits for the last. */
#include "kernel.h"

K long kernel_src(const int *a, int n, long m) {
  long h = 0;
  for (int i = 0; i < n; i++)
    h = (h * 131071 + a[i]) % m;
  return h;
}
K long kernel_hand(const int *a, int n, long m) {
  long h = 0;
  for (int i = 0; i < n; i++)
    h = (h * 131071 + a[i]) % 1000000007;
  return h;
}

enum { N = 4000, REPETITIONS = 5000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in, N, 1000000007)
#include "timed.h"
