// A header phi and its back-edge argument belong to different iterations, and so do a test of the
// one and a test of the other.
// RUN: %gcc -O2 %dump %s -o %t | FileCheck %s && %run %t
#include "Inputs/twin.h"

// CHECK-DAG: REWRITE: lagging
WITH_REFERENCE(unsigned, lagging, (unsigned x, unsigned n), {
  unsigned before = x, sum = 0;
  for (unsigned i = 0; i < n % 8; i++) {
    sum = sum * 3 + (before == x) + ZERO(i);
    before = x;
    x += i & 1;
  }
  return sum;
})

// CHECK-DAG: REWRITE: irreducible
WITH_REFERENCE(unsigned, irreducible, (unsigned x, unsigned n), {
  unsigned flag = 1, rounds = n % 5;
  if (x & 1)
    goto middle;
  do {
    flag = x & 2;
    x += 2;
  middle:
    x = x * 5 + flag + ZERO(x);
  } while (rounds--);
  return x + flag;
})

int main(void) {
  AGREES(lagging, a, b);
  AGREES(irreducible, a, b);
}
