// GCC 12.2 drops the choice, and records that the loaded value is never zero (PR108166). Code that
// stands for a division must still allow for a negative dividend.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %s -o %t && %run %t
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa -DVERSION %s -o %t && %run %t
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa -DVERSION -flto %s -o %t && %run %t
#include "Inputs/check.h"

static inline __attribute__((always_inline)) long last_page(const unsigned *size, long page) {
  const unsigned bytes = *size;
  const long last = ((long)bytes - 1) / page;
  const unsigned chosen = bytes ? bytes : 5;
  return last + (chosen > 7);
}

static const unsigned empty[100];

// A version mends its whole unit, so it stands alone.
#ifdef VERSION
__attribute__((noinline)) long callee(const unsigned *size, int page) {
  return last_page(size, page);
}
TESTED long versioned(const unsigned *size) { return callee(size, 8); }
TESTED long unknown(const unsigned *size, int page) { return callee(size, page); }

int main(void) { EXPECT(versioned(empty) == 0 && unknown(empty, 9) == 0); }
#else
int usual_page = 8;

TESTED long reciprocal(const unsigned *sizes, int n, long page) {
  long total = 0;
  for (int i = 0; i < n; i++)
    total += last_page(sizes + i, page);
  return total;
}

TESTED long guarded_loop(const unsigned *sizes, int n) {
  long total = 0;
  for (int i = 0; i < n; i++)
    total += last_page(sizes + i, usual_page);
  return total;
}

TESTED long guarded_division(const unsigned *size) { return last_page(size, usual_page); }

int main(void) {
  EXPECT(reciprocal(empty, 100, 10) == 0);
  EXPECT(guarded_loop(empty, 100) == 0);
  EXPECT(guarded_division(empty) == 0);
}
#endif
