/* The loop ends at a zero byte. */
#include "kernel.h"

K unsigned kernel_src(const char *s, unsigned m) {
  unsigned h = 0;
  while (*s)
    h += (*s++ * 2654435761u) % m;
  return h;
}
K unsigned kernel_hand(const char *s, unsigned m) {
  unsigned h = 0;
  while (*s)
    h += (*s++ * 2654435761u) % 1009;
  return h;
}

enum { N = 4000, REPETITIONS = 10000 };
static char in[N + 1], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 90 + 33;
}
#define CALL(k) k(in, 1009)
#include "timed.h"
