// GCC records a promise as a value's range if it covers every use. The range does not hold where
// the arm is not taken, and with it GCC would fold `c ? x : 1` to `!c | x`.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include "../traps/Inputs/trap.h"

// CHECK: SELECT: flip:
TESTED unsigned flip(int i, int j, int wanted, unsigned x) {
  unsigned m[4] = {0};
  m[i] = 1;
  unsigned truth = 1;
  if (wanted > 0) {
    if (x > 1)
      __builtin_unreachable();
    m[i] = 7;
    truth = x ^ 1;
  }
  return m[j] + truth;
}

int main(void) { CHECK(flip(0, 0, 0, 0x42) == 2); }
