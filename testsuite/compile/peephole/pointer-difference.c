// GCC hoists a difference of pointers above its guard. That it runs does not mean that they are a
// whole number of elements apart.
// RUN: %gcc -O2 %s -o %t && %run %t
// RUN: %gcc -O3 -fplugin-arg-superopt-only=peephole %s -o %t && %run %t
#include "Inputs/twin.h"

typedef struct {
  char bytes[4];
} Pixel;

// Zero for whole elements, in a way that GCC does not see.
#define SKEW(p, q) (((uintptr_t)(p) ^ (uintptr_t)(q)) & 3)

static volatile int sink;

// The first test follows from the second, so it goes.
TESTED int implied_guard(unsigned long n, const Pixel *p, const Pixel *q) {
  if (n != 0 && n > (unsigned long)(p - q))
    return sink = 1, 5;
  return sink = 2, SKEW(p, q);
}

TESTED void unswitched(unsigned *restrict in, unsigned *restrict out, const Pixel *p,
                       const Pixel *q, long least, int n) {
  for (int i = 0; i < n; i++) {
    if (in[i]) {
      if (p - q > least)
        out[i] = 1;
      else
        in[i] = 2;
    }
    out[i + 4] = SKEW(p, q) + i;
  }
}

int main(void) {
  static _Alignas(4) char bytes[32];
  const Pixel *first = (const Pixel *)bytes, *askew = (const Pixel *)(bytes + 5);
  CHECK(implied_guard(0, askew, first) == 1);
  unsigned in[3] = {0}, out[8] = {0};
  unswitched(in, out, askew, first, 0, 3);
  CHECK(out[4] == 1);
}
