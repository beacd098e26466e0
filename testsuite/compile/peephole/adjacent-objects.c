// An address in one object may equal the end of another, but must not be computed from that end.
// GCC would take a store through it to miss the first object.
// RUN: %gcc -O2 %s -o %t && %run %t
#include "Inputs/twin.h"

int a[4], b[4];

#define STORE_AFTER(other, object)                                                                 \
  uintptr_t start = (uintptr_t)other, at = (uintptr_t)object + offset;                             \
  if (start + 16 == (at + 3 & -4)) {                                                               \
    int *aligned = (int *)(at & 3 ? (at | 3) + 1 : at);                                            \
    object[0] = 5;                                                                                 \
    *aligned = 1;                                                                                  \
    return object[0];                                                                              \
  }                                                                                                \
  return 7

// Either may come first in memory.
TESTED int a_after_b(uintptr_t offset) { STORE_AFTER(b, a); }
TESTED int b_after_a(uintptr_t offset) { STORE_AFTER(a, b); }

int main(void) { CHECK(a_after_b(0) != 5 && b_after_a(0) != 5); }
