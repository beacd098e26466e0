/* A real global is a power of two. */
#include "kernel.h"

static float unit;
K void calibrate(void) { unit = 8; }
K void kernel_src(const float *a, float *R o, int n) {
  for (int i = 0; i < n; i++)
    o[i] = a[i] / unit;
}
K void kernel_hand(const float *a, float *R o, int n) {
  for (int i = 0; i < n; i++)
    o[i] = a[i] / 8.f;
}

enum { N = 4000, REPETITIONS = 60000 };
static float in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
  calibrate();
}
#define CALL(k) (k(in, out, N), 0)
#include "timed.h"
