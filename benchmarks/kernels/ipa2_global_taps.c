/* A global is the count of an inner loop. */
#include "kernel.h"

static int taps;
K void configure(int count) { taps = count; }
K void kernel_src(const float *R a, float *R o, int n) {
  for (int i = 0; i < n; i++) {
    float s = 0;
    for (int j = 0; j < taps; j++)
      s += a[i + j] * a[j];
    o[i] = s;
  }
}
K void kernel_hand(const float *R a, float *R o, int n) {
  for (int i = 0; i < n; i++) {
    float s = 0;
    for (int j = 0; j < 4; j++)
      s += a[i + j] * a[j];
    o[i] = s;
  }
}

enum { N = 4000, REPETITIONS = 10000 };
static float in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 99;
  configure(4);
}
#define CALL(k) (k(in, out, N - 8), 0)
#include "timed.h"
