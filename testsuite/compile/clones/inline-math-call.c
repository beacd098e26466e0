// Once it is inlined, GCC would compute the root itself, and round otherwise than the library.
// REQUIRES: x86_64
// RUN: %stock -O2 %s -o %t.stock -lm && %run %t.stock > %t.expected
// RUN: %gcc -O2 %s -o %t -lm && %run %t | diff - %t.expected

#include <math.h>
#include <stdio.h>

__attribute__((target_clones("default", "popcnt"))) static double side(double volume) {
  return cbrt(volume);
}

__attribute__((noipa)) double known_side(void) { return side(27); }
__attribute__((noipa)) double any_side(double volume) { return side(volume); }

int main(void) { printf("%a\n", known_side()); }
