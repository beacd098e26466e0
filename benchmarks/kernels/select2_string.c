/* Drops the digits of a string, whose length is not known. */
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

enum { N = 1 << 17, REPETITIONS = 400 };
static char in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = i == N - 1 ? 0 : '0' + rnd() % 20;
}
#define CALL(k) k(in, out)
#include "timed.h"
