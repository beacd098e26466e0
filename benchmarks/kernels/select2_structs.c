/* Filters structs by a floating-point field. */
#include "kernel.h"

struct item {
  int id;
  float score;
  int tag;
};

K int kernel_src(const struct item *a, struct item *o, int n, float least) {
  int k = 0;
  for (int i = 0; i < n; i++)
    if (a[i].score >= least)
      o[k++] = a[i];
  return k;
}
K int kernel_hand(const struct item *a, struct item *o, int n, float least) {
  int k = 0;
  struct item none;
  for (int i = 0; i < n; i++) {
    int c = a[i].score >= least;
    *SEL(c, o + k, &none) = a[i];
    k += c;
  }
  return k;
}

enum { N = 1 << 17, REPETITIONS = 400 };
static struct item in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = (struct item){i, rnd() % 100, rnd()};
}
#define CALL(k) k(in, out, N, 50)
#include "timed.h"
