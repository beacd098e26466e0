// Signed arithmetic wraps under these flags, and in a function that asks for that.
// RUN: %gcc -O3 -fwrapv %s -o %t && %run %t
// RUN: %gcc -O2 -fno-strict-overflow %s -o %t && %run %t
// RUN: %gcc -O3 -DPER_FUNCTION %s -o %t && %run %t
#ifdef PER_FUNCTION
#define ATTRIBUTES __attribute__((optimize("wrapv")))
#endif
#define REFERENCE static __attribute__((noipa, optimize("O0", "wrapv")))
typedef int T, C;
#include "Inputs/shapes.h"

REFERENCE unsigned long attempt(Shape *shape, int variant) {
  static const int steps[] = {__INT_MAX__ - 900, -__INT_MAX__ / 50, 0x40000001};
  static int a[LENGTH], b[LENGTH];
  int cell = 0x7fffff00 * (variant == 1);
  for (int i = 0; i < LENGTH; i++)
    a[i] = i * 1103515245, b[i] = a[i] * 69069;
  return hash_of(shape(a, b, &cell, SIDE, steps[variant]), b, sizeof b);
}

int main(void) { compare_shapes(attempt, 3); }
