// Once it is inlined, GCC would compute the product itself, and round only once.
// REQUIRES: x86_64
// RUN: %stock -O2 %s -o %t.stock && %run %t.stock > %t.expected
// RUN: %gcc -O2 %s -o %t && %run %t | diff - %t.expected

#include <complex.h>
#include <stdio.h>

__attribute__((target_clones("default", "popcnt"))) static double complex times(double complex a,
                                                                                double complex b) {
  return a * b;
}

__attribute__((noipa)) double known(void) { return times(CMPLX(1.1, 0.9), CMPLX(3.9, 0.3)); }
__attribute__((noipa)) double any(double complex a) { return times(a, a); }

int main(void) { printf("%a\n", known()); }
