/* Drops the digits of a string of N - 1 characters, each one of the 20 from LOWEST on.
   Define those and REPETITIONS first. */
#include "kernel.h"

K long kernel_src(const char *s, char *o) {
  char *start = o;
  for (; *s; s++)
    if (*s < '0' || *s > '9')
      *o++ = *s;
  return o - start;
}
K long kernel_hand(const char *s, char *o) {
  char *start = o, none;
  for (; *s; s++) {
    int c = *s < '0' || *s > '9';
    *SEL(c, o, &none) = *s;
    o += c;
  }
  return o - start;
}

static char in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = i == N - 1 ? 0 : LOWEST + rnd() % 20;
}
#define CALL(k) k(in, out)
#include "timed.h"
