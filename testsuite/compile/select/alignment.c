// The memory that stands in for an arm's own is not aligned as the arm's types are.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include "Inputs/data.h"

struct __attribute__((packed, aligned(16))) wire {
  char kind;
  int fields[3];
};
struct record {
  int head[3], mark;
  struct wire wire;
};
static struct record records[SIZE];

// CHECK-DAG: SELECT: packed_and_aligned:
LOOP(packed_and_aligned, {
  memset(records, 0, sizeof records);
  for (int i = 0; i < n; i++)
    if (a[i] > 50) {
      records[i].mark = i;
      records[i].wire = records[0].wire;
    }
  return use(records, sizeof records);
})

// The pointer is misaligned only where nothing is stored through it.
// CHECK-DAG: SELECT: misaligned: {{.*}}given a test of its bounds
LOOP(misaligned, {
  char *m = calloc(n + 1, sizeof *a);
  const int skew = n & 1, limit = 50 + 50 * skew;
  for (int i = 0; i < n; i++)
    if (a[i] > limit)
      ((int *)(m + skew))[i] = i;
  long hash = use(m, n * sizeof *a);
  free(m);
  return hash;
})
