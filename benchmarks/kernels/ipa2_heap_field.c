/* A modulus in a structure on the heap has one of two values. */
#include "kernel.h"

static struct table { unsigned size, used; } * table;
K void create(int large) {
  table = calloc(1, sizeof *table);
  table->size = large ? 1024 : 64;
}
K unsigned kernel_src(const unsigned *a, int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] % table->size;
  return s;
}
K unsigned kernel_hand(const unsigned *a, int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] % 1024;
  return s;
}

enum { N = 4000, REPETITIONS = 15000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
  create(OPAQUE(1));
}
#define CALL(k) k(in, N)
#include "timed.h"
