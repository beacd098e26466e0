// Each result is rounded as the program asks.
// RUN: %gcc -O3 -frounding-math -ffp-contract=off %s -lm -o %t && %run %t
typedef float T, C;
#define REFERENCE static __attribute__((noipa, optimize("O0", "rounding-math")))
#include "Inputs/shapes.h"

#include <fenv.h>

REFERENCE unsigned long attempt(Shape *shape, int variant) {
  static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  static float a[LENGTH], b[LENGTH];
  float cell = 0.1f;
  for (int i = 0; i < LENGTH; i++)
    a[i] = i % 37 / 7.f - 2, b[i] = i % 11 / 3.f;
  fesetround(modes[variant]);
  const float result = shape(a, b, &cell, SIDE, 0.3f);
  fesetround(FE_TONEAREST);
  return hash_of(hash_of(0, &result, sizeof result), b, sizeof b);
}

int main(void) { compare_shapes(attempt, 3); }
