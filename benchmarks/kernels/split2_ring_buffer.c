/* A cursor that wraps round a buffer. */
#include "kernel.h"

K int kernel_src(const short *ring, int size, int at, int n) {
  int sum = 0;
  while (n-- > 0) {
    sum += ring[at];
    if (++at == size)
      at = 0;
  }
  return sum;
}
K int kernel_hand(const short *ring, int size, int at, int n) {
  int sum = 0;
  for (; n > 0; at = 0) {
    int run = size - at < n ? size - at : n;
    for (int i = 0; i < run; i++)
      sum += ring[at + i];
    n -= run;
  }
  return sum;
}

enum { N = 4000, REPETITIONS = 120000 };
static short in[N], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in, 1500, 900, N)
#include "timed.h"
