/* A structure passed by value holds a shift and a stride. */
#include "kernel.h"

struct layout {
  long stride;
  int shift, limit;
  double unused[3];
};
static __attribute__((noinline)) unsigned gather(const unsigned *a, int n, struct layout l) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s += (a[i * l.stride] >> l.shift) % l.limit;
  return s;
}
static __attribute__((noinline)) unsigned planar(const unsigned *a, int n, int planes, int bits) {
  struct layout l = {4 - planes, 32 - bits, planes * bits};
  return gather(a, n, l);
}
K unsigned kernel_src(const unsigned *a, int n) { return planar(a, n, 3, 20); }
K unsigned kernel_hand(const unsigned *a, int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s += (a[i] >> 12) % 60;
  return s;
}

enum { N = 4000, REPETITIONS = 15000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in, N)
#include "timed.h"
