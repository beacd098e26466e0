// GCC's own signed operations can overflow in a valid program, and it relies on their wrapping.
// RUN: %gcc -O2 %s -o %t && %run %t
// RUN: %gcc -O2 -fplugin-arg-superopt-only=peephole %s -o %t && %run %t
#include "Inputs/twin.h"

static volatile int sink;
#define UNLESS(test, result)                                                                       \
  if (test)                                                                                        \
    return sink = 1, 5;                                                                            \
  return sink = 2, result

// The first test follows from the second, so it goes and the arithmetic always runs.
TESTED int implied_guard(unsigned n, int y) {
  UNLESS(n != 0 && n > (unsigned)(y * 3), y == INT_MAX);
}
TESTED int implied_bound(int a, int y, int z) {
  UNLESS(a != INT_MIN && a > y + z, y == INT_MAX && z > 0);
}

// The hoisted product then stands in for the unsigned one.
TESTED int shared(unsigned n, int x) {
  UNLESS(n != 0 && n > (unsigned)(x * 9 >> 31), (int)((unsigned)x * 9) >> 31);
}

// Later GCCs drop the guard while they parse.
TESTED int zero_quotient(int a, int x) { return (a ? a / (x * 3 | 1) : 0) + (x == INT_MAX); }

// The second product becomes the first plus s * 2.
TESTED int reduced(int b, int s, int *out) {
  out[0] = (b - 1) * s;
  out[1] = (b + 1) * s;
  UNLESS(out[1] <= 7, s > 1100000000);
}

// The accumulator adds in the opposite order.
static int alternate(int n, int a, int b, int last) {
  return n == 0 ? last : a + alternate(n - 1, b, a, last);
}
TESTED int accumulated(int a, int b, int last) {
  if (alternate(2, a, b, last) > 7)
    return sink = 1, a == INT_MAX && b > 0;
  return 9;
}

int main(void) {
  int out[2];
  CHECK(implied_guard(0, INT_MAX) == 1);
  CHECK(implied_bound(INT_MIN, INT_MAX, 4) == 1);
  CHECK(shared(0, 0x10000001) == -1);
  CHECK(zero_quotient(0, INT_MAX) == 1);
  CHECK(reduced(0, 1200000000, out) == 1);
  CHECK(accumulated(INT_MAX, 5, -100) == 1);
}
