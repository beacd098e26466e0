// A deep nest that never runs leaves the loop beside it no precision in its frequencies.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=regalloc %dump %s -o %t | FileCheck %s --implicit-check-not=REGALLOC:
// RUN: %run %t
// RUN: %gcc -O3 -g -fcompare-debug %s -o %t && %run %t

// The counts are as they were once the allocator is done.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=regalloc -S %s -o %t.s -fdump-rtl-postreload-details-blocks=%t.after
// RUN: %stock -O2 -S %s -o %t.s -fdump-rtl-postreload-details-blocks=%t.before
// RUN: for when in before after; do grep -o 'basic block.* count [0-9]*' %t.$when | sed 's/.* //' | sort -rn | head -5 > %t.$when.counts; done
// RUN: test -s %t.before.counts && diff %t.before.counts %t.after.counts

// RUN: %gcc -O2 -fplugin-arg-superopt-only=regalloc -fplugin-arg-superopt-limit=0 -S %s -o - | diff - %t.s
#include "Inputs/crowd.h"

volatile long sink;

#define HOT_LOOP                                                                                   \
  const unsigned long *q = p;                                                                      \
  EACH(DECLARE, hot)                                                                               \
  EACH(DECLARE, rare)                                                                              \
  for (long i = 0; i < n; i++) {                                                                   \
    unsigned long v = p[i];                                                                        \
    EACH(ADD, hot)                                                                                 \
    if (__builtin_expect_with_probability(v == 12345, 1, 0.02)) {                                  \
      EACH(MULTIPLY, rare) EACH(MULTIPLY, rare)                                                    \
    }                                                                                              \
  }                                                                                                \
  return 0 EACH(COLLECT, hot) EACH(COLLECT, rare);

TESTED unsigned long alone(const unsigned long *p, long n) { HOT_LOOP }

// CHECK: REGALLOC: beside_nest: {{.*}}the loop's spills fall from {{[0-9][0-9]}}.{{[0-9]}} to {{[01]}}.{{[0-9]}} an iteration, with block frequencies rescaled
TESTED unsigned long beside_nest(const unsigned long *p, long n, int usual) {
  if (usual) {
    HOT_LOOP
  }
  for (long a = 0; a < n; a++)
    for (long b = 0; b < n; b++)
      for (long c = 0; c < n; c++)
        for (long d = 0; d < n; d++)
          for (long e = 0; e < n; e++)
            sink = e;
  return 0;
}

int main(void) { CHECK(alone(data, 200) == beside_nest(data, 200, 1)); }
