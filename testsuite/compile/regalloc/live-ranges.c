// The loop's values live across calls elsewhere, so with one region they stay in memory throughout.
// REQUIRES: x86_64
// RUN: %gcc -O2 -fira-region=one -fplugin-arg-superopt-only=regalloc %dump %s -o %t | FileCheck %s
// RUN: %run %t
// RUN: %gcc -O2 -fira-region=one -g -fcompare-debug %s -o %t && %run %t
#include "Inputs/crowd.h"

#define EXCHANGE(x, other) x += call(other);

TESTED unsigned long call(unsigned long value) { return value * 3; }

// CHECK: REGALLOC: phases: {{.*}}with live ranges split at its edges
WITH_REFERENCE(unsigned long, phases, (const unsigned long *p, long n), {
  const unsigned long *q = p;
  EACH(DECLARE, first)
  EACH(DECLARE, second)
  EACH(EXCHANGE, first)
  for (long i = 0; i < 100; i++) {
    unsigned long v = p[i];
    EACH(ADD, first)
  }
  for (long i = 0; i < 100; i++) {
    unsigned long v = p[i];
    EACH(ADD, second)
    if (v == n)
      break;
  }
  EACH(EXCHANGE, second)
  return 0 EACH(COLLECT, first) EACH(COLLECT, second);
})

int main(void) {
  CHECK(phases(data, 0) == phases_reference(data, 0));
  CHECK(phases(data, 12345) == phases_reference(data, 12345));
}
