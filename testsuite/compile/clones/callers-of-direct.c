// To GCC a dispatcher is an alias of its resolver. Once the resolver is gone, callers must not be
// told that the function has the resolver's effects, which are none.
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
