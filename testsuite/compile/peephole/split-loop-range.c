// GCC splits a loop at a product, and branches on it ahead of the call that guards it. The
// product's range supposes that it does not overflow, so it says nothing of the counter's start.
// Stock GCC 16 draws that conclusion itself.
// REQUIRES: gcc12
// RUN: %gcc -O3 -fplugin-arg-superopt-only=peephole %s -o %t && %run %t
#include "Inputs/twin.h"

#include <stdlib.h>

static volatile int sink;

TESTED void stop_if(unsigned is_large) {
  if (is_large)
    exit(0);
}

// The test is so long that the product is known only by its range.
TESTED void scan(const unsigned *p, unsigned short width, unsigned short height, unsigned short a,
                 unsigned short b, unsigned short c, int from, int n) {
  for (int i = from; i < n; i++) {
    stop_if((~from & *p++) >> 31);
    if (i < ~((((width * height >> 1) + a >> 1) + b >> 1) + c))
      sink = 1;
    else
      sink = i, sink = 2;
  }
}

int main(void) {
  scan((const unsigned[]){-1, -1}, 65535, 65535, 0, 0, 0, 0, 2);
  CHECK(!"stopped");
}
