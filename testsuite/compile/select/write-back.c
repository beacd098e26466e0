// Writing back what a place holds must not claim that it has the type of the arm's store, nor that
// the arm's restricted pointer reaches it.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %dump %s -o %t | FileCheck %s
// RUN: %run %t
// RUN: %gcc -O3 -fplugin-arg-superopt-only=select %s -o %t && %run %t
#include "Inputs/data.h"

// CHECK-DAG: SELECT: retyped: {{.*}}the branch is gone
LOOP(retyped, {
  int *m = malloc(2 * sizeof *m);
  memcpy(m, a, 2 * sizeof *m);
  int old = m[n & 1];
  ((float *)m)[n % 3 & 1] = 2.5f;
  if (old > 50)
    m[n & 1] = 1;
  long hash = use(m, 2 * sizeof *m);
  free(m);
  return hash;
})

TESTED void *opaque(void *pointer) { return pointer; }

// CHECK-DAG: SELECT: retyped_shared:
LOOP(retyped_shared, {
  int *m = malloc((n + 1) * sizeof *m);
  float *alias = (float *)opaque(m);
  for (int i = 0; i < n; i++) {
    m[i] = 7;
    alias[i] = 2.5f;
    if (a[i] > 50)
      m[i] = 1;
  }
  long hash = use(m, n * sizeof *m);
  free(m);
  return hash;
})

static inline void either(int *restrict x, int *restrict y, const int *a, int n) {
  for (int i = 0; i < n; i++) {
    if (a[i] > 50)
      x[i] = 1;
    if (a[i + 1] > 100)
      y[i] = 2;
  }
}

// CHECK-DAG: SELECT: restricted: {{.*}}by value
LOOP(restricted, {
  int *m = calloc(n + 1, sizeof *m);
  either(m, m + (n < 0 || a[0] > 100), a, n);
  long hash = use(m, n * sizeof *m);
  free(m);
  return hash;
})

// The test reads a long array, and the arm's store is to a short one in the same place.
// CHECK-DAG: SELECT: shorter_array:
LOOP(shorter_array, {
  union {
    int few[300], many[SIZE];
  } m;
  memcpy(&m, a, sizeof m);
  int sum = 0;
  for (int i = 0; i < n; i++) {
    sum += m.many[i];
    if (m.many[i] > 50 + i)
      m.few[i] = 1;
  }
  return sum ^ use(&m, sizeof m);
})

// CHECK-DAG: SELECT: truth_in_union: {{.*}}by address
LOOP(truth_in_union, {
  union {
    unsigned char byte;
    _Bool truth;
  } m[SIZE];
  memcpy(m, a, sizeof m);
  for (int i = 0; i < n; i++)
    if (m[i].byte > 50)
      m[i].truth = a[i] > 70;
  return use(m, sizeof m);
})
