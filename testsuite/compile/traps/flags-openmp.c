// Threads share arrays, so a store that the source does not make could undo another thread's.
// REQUIRES: native
// RUN: %gcc -O3 -fopenmp %s -o %t && env OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive %run %t
#include "Inputs/trap.h"

#include <sys/mman.h>

enum { N = 128, ALL = N * N };

// Such a store faults here, in memory that can only be read.
TESTED void clip(unsigned *a, unsigned most) {
#pragma omp parallel for
  for (int i = 0; i < ALL; i++)
    if (a[i] > most)
      a[i] = most;
}

WITH_REFERENCE(unsigned, rows, (unsigned *b, const unsigned *a, int n), {
  unsigned total = 0;
  _Pragma("omp parallel for reduction(+ : total)") for (int i = 0; i < n; i++) {
    unsigned found = 0, hash = 0;
    for (int j = 0; j < n; j++) {
      if (!found && a[i * n + j] == 5)
        found = 1, total += j;
      hash = hash * 31 + a[i * n + j];
    }
    _Pragma("omp simd") for (int j = 0; j < n; j++) b[j * n + i] = j == 0 ? hash : a[i * n + j];
  }
  return total;
})

int main(void) {
  static unsigned got[ALL], expected[ALL];
  unsigned *a = mmap(0, sizeof got, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  for (int i = 0; i < ALL; i++)
    a[i] = i * i % 43;
  mprotect(a, sizeof got, PROT_READ);
  clip(a, 42);
  CHECK(rows(got, a, N) == rows_reference(expected, a, N));
  CHECK(__builtin_memcmp(got, expected, sizeof got) == 0);
}
