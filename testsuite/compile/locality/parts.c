// A word is read between the stores to its parts, which the vectorizer would like to make one.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=locality %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include "Inputs/nests.h"

typedef uint32_t __attribute__((may_alias)) half;

// CHECK-DAG: LOCALITY: between:
NEST(between, uint64_t, {
  FOR(j, w) FOR(i, h) {
    half *parts = (half *)&o[i * p + j];
    parts[0] = i + j;
    a[i * p + j] = o[i * p + j];
    parts[1] = i - j;
  }
  return 0;
})

// CHECK-DAG: LOCALITY: after_the_loop:
NEST(after_the_loop, uint64_t, {
  FOR(j, w) {
    uint32_t sum = 0;
    FOR(i, h) sum += a[i * p + j];
    half *parts = (half *)&o[j];
    parts[0] = sum;
    parts[1] = o[j] >> 5;
  }
  return 0;
})

// Two jammed rows store the halves of one word.
// CHECK-DAG: LOCALITY: jammed: {{.*}} 4 rows at a time
NEST(jammed, uint64_t, {
  FOR(j, w % 41) {
    uint64_t sum = 0;
    FOR(i, h) {
      half *parts = (half *)&o[i * 48 + j];
      sum += o[i * 48 + j];
      parts[1] = i;
      parts[96] = j;
    }
    a[j] = sum;
  }
  return 0;
})
