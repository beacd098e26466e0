// GCC records a promise as the value's range, then reuses the value where nothing is promised.
// RUN: %gcc -O2 %dump %s -o %t | FileCheck %s && %run %t
#include "Inputs/twin.h"

#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
// Zero up to 8, in a way that GCC does not see.
#define BOTH_BITS(x) ((x) & (x) >> 3 & 1)

static volatile long seen;

TESTED void show(unsigned x) { seen = x; }
TESTED __attribute__((const)) unsigned same(unsigned x) { return x; }

static inline void show_small(unsigned x, int is_small) {
  if (is_small) {
    ASSUME(x <= 8);
    printf("%u", x);
  }
}

TESTED void loaded(const unsigned *p, int is_small) {
  show_small(*p, is_small);
  const unsigned again = *p;
  if (!is_small)
    seen = BOTH_BITS(again);
}

static inline unsigned step(unsigned a, int is_small) {
  const unsigned x = same(a);
  if (is_small) {
    ASSUME(x <= 8);
    show(x);
    a++;
  }
  return a;
}

TESTED void called(unsigned a, int is_small) {
  const unsigned again = same(step(a, is_small));
  if (!is_small)
    seen = BOTH_BITS(again);
}

// CHECK: REWRITE: parameter: {{.*}} => 0
TESTED unsigned parameter(unsigned x) {
  ASSUME(x <= 8);
  return BOTH_BITS(x);
}

int main(void) {
  const unsigned large = 25;
  loaded(&large, 0);
  CHECK(seen == 1);
  seen = 0;
  called(large, 0);
  CHECK(seen == 1);
}
