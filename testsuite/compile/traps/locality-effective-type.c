// Two stores to one place, of types that are laid out alike but may not alias.
// RUN: %gcc -O2 %s -o %t && %run %t
// RUN: %gcc -O3 %s -o %t && %run %t
#include "Inputs/trap.h"

enum { N = 64 };
long a[N * N];
/* Each store to allocated memory sets its effective type. */
TESTED long long f(void *memory, const long *a, long h, long w) {
  long *first = memory;
  long long *second = memory;
  second[0] = -1;
  for (long j = 0; j < w; j++)
    for (long i = 0; i < h; i++) {
      long v = a[i * w + j];
      first[j] = v;
      if (v > 0)
        second[j] = v + 1;
    }
  return second[0];
}
int main(void) {
  for (int i = 0; i < N * N; i++) a[i] = 7;
  CHECK(f(malloc(N * 8), a, N, N) == 8);
}
