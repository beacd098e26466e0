// Unswitching branches on a product ahead of the call that guards it. The product's range supposes
// that it does not overflow, so it says nothing of what the product is compared with.
// RUN: %gcc -O3 %s -o %t && %run %t
// RUN: %gcc -O3 -fplugin-arg-superopt-only=peephole %s -o %t && %run %t
#include "Inputs/twin.h"

#include <stdlib.h>

static volatile int sink;

TESTED void stop_if(unsigned is_large) {
  if (is_large)
    exit(0);
}

// The test is so long that the product is known only by its range.
TESTED void scan(const unsigned *p, unsigned short width, unsigned short height, unsigned a,
                 unsigned b, unsigned area, int n) {
  for (int i = 0; i < n; i++) {
    stop_if((area | p[i]) >> 31);
    if (((width * height ^ area) | (a + 1 ^ b - 3)) == 0)
      sink = 1;
    else
      sink = i, sink = 2;
  }
}

int main(void) {
  scan((const unsigned[]){0, 0}, 65535, 65535, -1, 3, 65535u * 65535, 2);
  CHECK(!"stopped");
}
