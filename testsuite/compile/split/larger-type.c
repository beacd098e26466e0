// GCC thinks that no member of a structure can trap if the structure starts within a variable.
// RUN: %gcc -O2 -w %s -o %t
// RUN: %run %t
#include "../Inputs/larger-type.h"

__attribute__((noipa)) void mark(int *o, int n) {
  for (int i = 0; i < n; i++) {
    if (a[i] > 0 && !LARGE->far)
      LARGE->far = 1;
    o[i] = a[i];
  }
}

int main(void) { mark(out, N); }
