// GCC can branch on a signed operation that overflows in a valid program, so such a branch says
// nothing of the operands.
// RUN: %gcc -O3 -fplugin-arg-superopt-only=peephole %s -o %t && %run %t
#include "Inputs/twin.h"

#include <stdlib.h>

static volatile int sink;

TESTED void require(int holds) {
  if (!holds)
    exit(0);
}

// Unswitching puts the test of the difference ahead of the call that guards it.
TESTED void unswitched(int d, int a, int n, const unsigned char *least) {
  for (int i = 0; i < n; i++) {
    require(!((a == INT_MIN) & (d >= least[i])));
    if (d - a < 3)
      sink = 1;
    else
      sink = i, sink = 2;
  }
}

// The accumulator adds in the opposite order.
static int alternate(int n, int a, int b) { return n == 0 ? -100 : a + alternate(n - 1, b, a); }
TESTED int guarded(int a, int b) {
  if (alternate(2, a, b) != 7)
    return sink = 1, a == INT_MAX && b > 0;
  return 9;
}
TESTED int merged(int a, int b) { return alternate(2, a, b) != 7 ? a == INT_MAX && b > 0 : 0; }

int main(void) {
  CHECK(guarded(INT_MAX, 5) == 1);
  CHECK(merged(INT_MAX, 5) == 1);
  unswitched(5, INT_MIN, 2, (const unsigned char[]){0, 0});
  CHECK(!"stopped");
}
