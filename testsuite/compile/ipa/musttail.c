// A call that must be a tail call stays one, though its result is known.
// REQUIRES: gcc15+
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %s -o %t
// RUN: %run %t
#include "Inputs/check.h"

static volatile long sink;
CALLED int next(long x, int d) { return sink = x, d + 1; }
CALLED int step(long x, int d) {
  sink = x / d;
  [[gnu::musttail]] return next(x, d);
}
TESTED int start(long x) { return step(x, 6) + step(x, opaque(9)); }

int main(void) { EXPECT(start(100) == 17); }
