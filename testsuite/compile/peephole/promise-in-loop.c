// A parameter gets the range that one branch of a loop promises. Unswitching then tests it where
// nothing is promised, so that test says nothing of what it is compared with.
// RUN: %gcc -O3 %s -o %t && %run %t
// RUN: %gcc -O3 -fplugin-arg-superopt-only=peephole %s -o %t && %run %t
#include "Inputs/twin.h"

static volatile unsigned seen, sink;

TESTED void scan(const unsigned *p, unsigned x, unsigned y, int n) {
  for (int i = 0; i < n; i++) {
    const unsigned flags = p[i];
    if (flags) {
      if (x > 8)
        __builtin_unreachable();
      if ((x ^ y) < 2)
        sink = 1;
      else
        sink = i, sink = 2;
    }
    seen = (y | flags) >> 4;
  }
}

int main(void) {
  const unsigned none[3] = {0};
  scan(none, 17, 17, 3);
  CHECK(seen == 1);
}
