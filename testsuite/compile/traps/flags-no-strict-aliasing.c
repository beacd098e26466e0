// A store of one type changes what is read as another.
// RUN: %gcc -O3 -fno-strict-aliasing %s -o %t && %run %t
// RUN: %gcc -O2 -DPER_FUNCTION %s -o %t && %run %t
#ifdef PER_FUNCTION
#define ATTRIBUTES __attribute__((optimize("no-strict-aliasing")))
#endif
typedef unsigned T;
typedef unsigned short C;
#include "Inputs/shapes.h"

REFERENCE unsigned long attempt(Shape *shape, int variant) {
  static const int places[] = {1, SIDE + 7, LENGTH / 2};
  static unsigned a[LENGTH], b[LENGTH];
  for (unsigned i = 0; i < LENGTH; i++)
    a[i] = i * i % 11 * (i % 2), b[i] = i * 7 % 13;
  a[places[variant]] = variant * 0x10000;
  return hash_of(shape(a, b, (C *)&b[places[variant]], SIDE, 3), b, sizeof b);
}

int main(void) { compare_shapes(attempt, 3); }
