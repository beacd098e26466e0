// GCC thinks that no member of a structure can trap if the structure starts within a variable.
// RUN: %gcc -O2 -w %s -o %t
// RUN: %run %t
// RUN: %gcc -O3 -w %s -o %t
// RUN: %run %t
#include "../Inputs/larger-type.h"

__attribute__((noipa)) void as_divisor(int *o, int n) {
  for (int i = 0; i < n; i++)
    o[i] = a[i] > 0 ? a[i] / LARGE->far : 0;
}

// Only the division keeps the vectorizer from loading it in every iteration.
__attribute__((noipa)) void beside_division(int *o, int n, int d) {
  for (int i = 0; i < n; i++) {
    int quotient = a[i] / d;
    o[i] = quotient > 0 ? LARGE->far : quotient;
  }
}

int main(void) {
  as_divisor(out, N);
  beside_division(out, N, 3);
}
