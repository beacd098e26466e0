/* Drops the digits of a string that has none. */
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

enum { N = 1 << 17, REPETITIONS = 2000 };
static char in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = i == N - 1 ? 0 : 'a' + rnd() % 20;
}
#define CALL(k) k(in, out)
#include "timed.h"
