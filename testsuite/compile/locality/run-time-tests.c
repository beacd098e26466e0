// What only a run-time test can tell. The calls in nests.h try overlaps and crowded rows.
// RUN: %gcc -O2 -ffp-contract=off -fplugin-arg-superopt-only=locality %details %s -lm -o %t > %t.dump
// RUN: FileCheck %s < %t.dump
// RUN: %run %t
#include "Inputs/nests.h"

// CHECK-DAG: LOCALITY: wraps:
NEST(wraps, unsigned, {
  FOR(j, w) FOR(i, h) o[(uint8_t)(i * p + j)] = i + 7 * j;
  return 0;
})

// CHECK-DAG: LOCALITY: uneven_end:
NEST(uneven_end, unsigned, {
  FOR(j, w) for (uint8_t i = 0; i != (uint8_t)h; i += 3) o[j] += a[i * (p % 64) + j] * i;
  return 0;
})

// The stores may change the bound, which is loaded in each iteration.
// CHECK-DAG: LOCALITY: own_bound:
NEST(own_bound, int, {
  a[2] = h;
  FOR(j, w) FOR(i, a[2]) o[i * p + j] = j % 7;
  return 0;
})

// CHECK-DAG: LOCALITY: rows:
TESTED void rows(int *const *row, int *o, int h, int w) {
  FOR(j, w) {
    int s = 0;
    FOR(i, h) s += row[i][j];
    o[j] = s;
  }
}

// The first store makes the pointer valid, so it must not be followed before the nest.
TESTED void repaired(int ***link, int ***links, int **target, int *o, int h, int w) {
  FOR(j, w) {
    links[j] = target;
    int s = 0;
    FOR(i, h) s += (**link)[i * w + j];
    o[j] = s;
  }
}

// A store that never runs must not be made, as its place may be read-only.
// CHECK-DAG: LOCALITY: raise_to:
TESTED void raise_to(const int *a, int *o, int h, int w) {
  FOR(j, w) FOR(i, h) if (a[i * w + j] > o[j]) o[j] = a[i * w + j];
}

// Where `j + n` wraps the inner loop never runs, and `scale` is never read.
// CHECK-DAG: LOCALITY: wrapped_guard:
TESTED void wrapped_guard(const int *a, int *o, const int *scale, unsigned from, unsigned to,
                          unsigned n, long p) {
  for (unsigned j = from; j < to; j++) {
    int s = 0;
    const int *at = a + j;
    for (unsigned i = j; i < j + n; i++, at += p)
      s += *at * *scale;
    o[j] = s;
  }
}

__attribute__((constructor, optimize("O0"))) static void try_pointers(void) {
  enum { N = 40 };
  static int data[N][N + 1], *row[N], **links[N], o[N];
  FOR(i, N) FOR(j, N) row[i] = data[i], data[i][j] = 1;
  rows(row, o, N, N);
  CHECK(o[0] == N && o[N - 1] == N);
  rows(row, data[N / 2] + 1, N, N);
  CHECK(data[N / 2][N] == N + (N - 1) * (N - 1));
  repaired(links, links, row, o, N, N);
  CHECK(o[0] > 0);
  static const int ceilings[N] = {1};
  static int zeros[600 * N];
  raise_to(zeros, (int *)ceilings, 600, N);
  wrapped_guard(zeros, o, NULL, 5, N, -3u, N);
  CHECK(o[N - 1] == 0);
}
