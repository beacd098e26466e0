// An outlined parallel loop is cloned like its function, and is pruned like it too.
// REQUIRES: clones, native
// RUN: %gcc -O2 -fopenmp %dump %s -o %t | FileCheck %s
// RUN: %bodies %t '^twice._omp_fn' 1 && %run %t
// CHECK-DAG: {{^}}PRUNE: twice._omp_fn.0{{$}}
// CHECK-DAG: {{^}}PRUNE: twice{{$}}
#include "targets.h"

CLONES(IDLE, USEFUL) void twice(long *values, int count) {
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < count; i++)
    values[i] *= 2;
}

int main(void) {
  long values[] = {1, 2, 3, 4};
  twice(values, 4);
  return values[0] + values[3] != 10;
}
