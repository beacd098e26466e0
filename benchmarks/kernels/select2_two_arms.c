/* Sends each element to one end of the output or the other. */
#include "kernel.h"

K long kernel_src(const unsigned *a, const unsigned *end, unsigned *low, unsigned *high) {
  unsigned *start = low;
  while (a != end) {
    unsigned x = *a++;
    if (x & 1)
      *low++ = x;
    else
      *--high = x >> 1;
  }
  return low - start;
}
K long kernel_hand(const unsigned *a, const unsigned *end, unsigned *low, unsigned *high) {
  unsigned *start = low;
  while (a != end) {
    unsigned x = *a++, c = x & 1;
    high -= !c;
    *SEL(c, low, high) = x >> !c;
    low += c;
  }
  return low - start;
}

enum { N = 1 << 17, REPETITIONS = 400 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in, in + N, out, out + N)
#include "timed.h"
