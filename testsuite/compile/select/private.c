// A value is selected only in memory that is writable and that no other thread can know.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %dump -fopt-info-vec-optimized=%t.vec %s -o %t > %t.dump
// RUN: FileCheck %s < %t.dump
// RUN: %run %t
// RUN: FileCheck %s --check-prefix=VECTOR < %t.vec && rm %t.vec
// RUN: %gcc -O3 -g -fcompare-debug -Wall -Werror %s -o %t && %run %t
// VECTOR-COUNT-3: loop vectorized
#include "Inputs/data.h"

#define RAISE(m)                                                                                   \
  for (int i = 0; i < n; i++)                                                                      \
    if (a[i] > m[i])                                                                               \
      m[i] = a[i];

// CHECK-DAG: SELECT: heap: {{.*}}1 store selected by value; the loop can vectorize{{$}}
LOOP(heap, {
  int *m = malloc(n * sizeof *m);
  memcpy(m, o, n * sizeof *m);
  RAISE(m);
  long hash = use(m, n * sizeof *m);
  free(m);
  return hash;
})

// CHECK-DAG: SELECT: escapes_later: {{.*}}1 store selected by value; the loop can vectorize{{$}}
LOOP(escapes_later, {
  int m[SIZE];
  memcpy(m, o, sizeof m);
  RAISE(m);
  return use(m, sizeof m);
})

// The loop runs past the end of the object, where its condition is false.
// CHECK-DAG: SELECT: not_loaded: {{.*}}the loop can vectorize, given a test of its bounds
LOOP(not_loaded, {
  int length = n < SIZE ? n : 10;
  for (int i = length; i < n; i++)
    a[i] = 0;
  int *m = calloc(length, sizeof *m);
  for (int i = 0; i < n; i++)
    if (a[i] > 50)
      m[i] = a[i];
  long hash = use(m, length * sizeof *m);
  free(m);
  return hash;
})

// CHECK-DAG: SELECT: scattered: {{.*}}1 store selected by value, 1 store selected by address; the loop chooses
LOOP(scattered, {
  int best[64] = {0}, where[64] = {0};
  for (int i = 0; i < n; i++)
    if (a[i] + i > best[a[i + 1] & 63]) {
      best[a[i + 1] & 63] = a[i] + i;
      where[a[i + 1] & 63] = i;
    }
  return use(best, sizeof best) ^ use(where, sizeof where);
})

// CHECK-DAG: SELECT: no_loop: {{.*}}1 store selected by value; the branch is gone
LOOP(no_loop, {
  int m[2] = {5, 50};
  if (a[0] < m[n & 1])
    m[n & 1] = a[0];
  return use(m, sizeof m);
})

// CHECK-DAG: SELECT: escapes_earlier: {{.*}}1 store selected by address
LOOP(escapes_earlier, {
  int m[SIZE] = {0};
  use(m, 1);
  RAISE(m);
  return use(m, sizeof m);
})

// CHECK-DAG: SELECT: escaped_last_round: {{.*}}1 store selected by address
LOOP(escaped_last_round, {
  int m[SIZE] = {0};
  long hash = 0;
  for (int round = 0; round < n % 7; round++) {
    RAISE(m);
    hash ^= use(m, sizeof m);
  }
  return hash;
})

int *published;

// CHECK-DAG: SELECT: stored_pointer: {{.*}}1 store selected by address
LOOP(stored_pointer, {
  int *m = published = calloc(n, sizeof *m);
  RAISE(m);
  return use(m, n * sizeof *m);
})

// CHECK-DAG: SELECT: maybe_shared: {{.*}}1 store selected by address
LOOP(maybe_shared, {
  int own[SIZE] = {0};
  int *m = n & 1 ? own : o;
  RAISE(m);
  return use(m, n * sizeof *m);
})

__attribute__((malloc, noipa)) int *allocate(int n) { return calloc(n, sizeof(int)); }

// CHECK-DAG: SELECT: other_allocator: {{.*}}1 store selected by address
LOOP(other_allocator, {
  int *m = allocate(n);
  RAISE(m);
  return use(m, n * sizeof *m);
})
