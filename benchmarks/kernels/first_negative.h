/* The twin and the data of a sum that notes its first negative term. Define kernel_src, N and
   REPETITIONS first. */
K int kernel_hand(const int *R a, int n, int *R pos) {
  int s = 0, p = -1, i = 0;
  for (; i < n; i++) {
    s += a[i];
    if (a[i] < 0) {
      p = i++;
      break;
    }
  }
  for (; i < n; i++)
    s += a[i];
  *pos = p;
  return s;
}

static int in[N + 64];
static int p;
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000;
  in[200] = -5;
}
#define REPEAT(k) (h += k(in, N, &p), h += p)
#define CHECKSUM(h) h
#include "timed.h"
