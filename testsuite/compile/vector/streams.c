// RUN: %gcc -O2 -ffp-contract=off -fplugin-arg-superopt-only=vector %dump %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=VECTOR: < %t.dump
// RUN: %run %t
// RUN: %gcc -O2 -fopt-info-vec-optimized -DWITHOUT_MAIN -DACCEPTED -c %s -o %t.o 2>&1 | grep 'loop vectorized'
// RUN: %stock -O2 -fopt-info-vec-optimized -DWITHOUT_MAIN -DACCEPTED -c %s -o %t.o 2>&1 | not grep 'loop vectorized'

// The user's own terms stand, and those of -O3 need no help.
// RUN: %gcc -O2 -fvect-cost-model=very-cheap %dump -c %s -o %t.o | not grep VECTOR:
// RUN: %gcc -O3 %dump -c %s -o %t.o | not grep VECTOR:

// What is declined comes out as stock GCC's.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=vector -DWITHOUT_MAIN -DDECLINED -S %s -o %t.s
// RUN: %stock -O2 -DWITHOUT_MAIN -DDECLINED -S %s -o - | diff - %t.s
#include "../traps/Inputs/trap.h"

#include <string.h>

#define FOR(i, n) for (int i = 0; i < (n); i++)
#define NEST(name, ...) WITH_REFERENCE(float, name, (float *o, const float *a, int h, int w), {__VA_ARGS__})

#ifndef DECLINED
// CHECK: VECTOR: eliminate: {{.*}} the inner loop is vectorized
NEST(eliminate, FOR(i, h) { float f = a[i]; FOR(j, w) o[i * w + j] -= f * a[j]; } return 0;)
#endif

#ifndef ACCEPTED
NEST(no_nest, FOR(j, w) o[j] -= 3 * a[j]; return 0;)
NEST(copied, FOR(i, h) FOR(j, w) o[i * w + j] = a[j]; return 0;)
NEST(strided, FOR(i, h) FOR(j, w) o[i * w + j] += a[3 * j]; return 0;)
NEST(rounded, float s = 0; FOR(i, h) FOR(j, w) s += o[i * w + j] * a[j]; return s;)
NEST(divided, FOR(i, h) FOR(j, w) o[i * w + j] = 1000 / ((int)a[j] | 1); return 0;)
#endif

#ifndef WITHOUT_MAIN
int main(void) {
  static float one[400], other[400];
  // The rows overlap the factors at first, and then lie apart.
  for (int gap = 0; gap < 60; gap += 1 + gap / 2)
    FOR(w, 40) {
      FOR(i, 400) one[i] = other[i] = i % 7 * 0.125f;
      eliminate(one + gap, one, 2, w);
      eliminate_reference(other + gap, other, 2, w);
      CHECK(memcmp(one, other, sizeof one) == 0);
    }
}
#endif
