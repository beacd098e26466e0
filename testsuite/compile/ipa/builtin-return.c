// A function's `return` statements need not be all of its results.
// GCC 15 and 16 miss that themselves, unless -fno-ipa-vrp is given.
// RUN: %gcc -O2 -fno-ipa-vrp -fplugin-arg-superopt-only=ipa %s -o %t
// RUN: %run %t
#include "Inputs/check.h"

TESTED int three(int key) { return 3; }
CALLED int forward(int key) {
  if (opaque(key))
    __builtin_return(__builtin_apply((void (*)())three, __builtin_apply_args(), 0));
  return 7;
}
CALLED long divide(long x, int d) { return x / d; }
TESTED long start(long x) { return divide(x, forward(1)) + divide(x, opaque(1)); }

int main(void) { EXPECT(start(21) == 28); }
