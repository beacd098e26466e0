// The ifunc goes whether GCC compiles the resolver before or after the variants and the callers.
// REQUIRES: clones
// RUN: for flags in -O2 "-O2 -fno-toplevel-reorder" "-O2 -flto" "-O2 -flto -fno-toplevel-reorder"; do \
// RUN:   %gcc $flags %s -o %t && %run %t && readelf --syms --wide %t > %t.symbols && \
// RUN:   not grep 'IFUNC.* bump' %t.symbols || exit 1; done
#include "targets.h"

static int counter;

__attribute__((noinline)) CLONES(IDLE, USEFUL) static int bump(int amount) {
  return counter += amount;
}

__attribute__((noipa)) int observe(int amount) {
  counter = 1;
  return bump(amount) + counter + amount;
}

int main(void) { return observe(2) != 8; }
