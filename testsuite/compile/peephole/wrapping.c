// Signed overflow is a fact only while it is undefined.
// RUN: %gcc -O2 %dump -c %s -o %t.o | FileCheck %s
// RUN: %gcc -O2 -fwrapv %s -o %t && %run %t
// RUN: %gcc -O2 -fno-strict-overflow %s -o %t && %run %t
#include "Inputs/twin.h"

// CHECK: REWRITE: close_chain: {{.*}} => 0
TESTED int close_chain(int a, int b, int c, int d) {
  return a < b && b < c && c < d && d - a < 3;
}

int main(void) { CHECK(close_chain(INT_MIN, 0, 1, INT_MAX)); }
