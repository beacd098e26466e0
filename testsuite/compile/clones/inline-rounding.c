// Inlined into a caller that has fused multiply-add, this product would no longer be rounded.
// REQUIRES: clones
// RUN: %gcc -O2 %dump %s -o %t | FileCheck %s
// RUN: %new_cpu %t
// CHECK: DIRECT: square: no resolver is left{{$}}
#include "targets.h"

CLONES(IDLE) static double square(double x) { return x * x; }

#ifdef __x86_64__
__attribute__((target("fma")))
#endif
__attribute__((noipa)) double residue(double x, double rounded) { return square(x) - rounded; }

int main(void) { return residue(0.1, 0.1 * 0.1) != 0; }
