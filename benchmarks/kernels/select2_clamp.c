/* Clamps shorts in place at both ends. */
#include "kernel.h"

K void kernel_src(short *v, long n, short low, short high) {
  for (long i = 0; i < n; i++)
    if (v[i] < low)
      v[i] = low;
    else if (v[i] > high)
      v[i] = high;
}
K void kernel_hand(short *v, long n, short low, short high) {
  short none;
  for (long i = 0; i < n; i++) {
    short x = v[i], y = x < low ? low : x > high ? high : x;
    *SEL(x != y, v + i, &none) = y;
  }
}

enum { N = 1 << 17, REPETITIONS = 400 };
static short in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000;
}
#define CALL(k) (memcpy(out, in, sizeof in), k(out, N, 300, 700), 0)
#include "timed.h"
