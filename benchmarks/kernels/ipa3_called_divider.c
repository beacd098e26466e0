/* The division is in a function that the loop calls. */
#include "kernel.h"

static unsigned slots;
K void create(void) { slots = 1000; }
static __attribute__((noinline)) unsigned slot_of(unsigned x) { return x % slots + x / slots; }
static __attribute__((noinline)) unsigned fixed_slot_of(unsigned x) { return x % 1000 + x / 1000; }
K unsigned kernel_src(const unsigned *a, int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s += slot_of(a[i]);
  return s;
}
K unsigned kernel_hand(const unsigned *a, int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++)
    s += fixed_slot_of(a[i]);
  return s;
}

enum { N = 4000, REPETITIONS = 10000 };
static unsigned in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
  create();
}
#define CALL(k) k(in, N)
#include "timed.h"
