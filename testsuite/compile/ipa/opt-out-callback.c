// no_superopt holds for a function that is inlined only once a call through a pointer is direct.
// RUN: %gcc -O2 %dump -S %s -o %t.s | FileCheck %s --implicit-check-not=IPA:

#define INLINED static inline __attribute__((always_inline))
#define SUM(name)                                                                                  \
  unsigned name(const unsigned *a, int n, unsigned d) {                                            \
    unsigned sum = 0;                                                                              \
    for (int i = 0; i < n; i++)                                                                    \
      sum += a[i] / d;                                                                             \
    return sum;                                                                                    \
  }

INLINED __attribute__((no_superopt)) SUM(marked)
INLINED SUM(unmarked)

typedef unsigned Sum(const unsigned *, int, unsigned);
INLINED unsigned apply(Sum *sum, const unsigned *a, int n, unsigned d) { return sum(a, n, d); }

unsigned kept(const unsigned *a, int n, unsigned d) { return apply(marked, a, n, d); }
unsigned outer(const unsigned *a, int n, unsigned d) { return kept(a, n, d) + 1; }

// CHECK: IPA: changed:
unsigned changed(const unsigned *a, int n, unsigned d) { return apply(unmarked, a, n, d); }
