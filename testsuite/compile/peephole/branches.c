// A branch that is never taken goes, with the code behind it. Stock GCC keeps both.
// RUN: %stock -O2 -S %s -o - | FileCheck --check-prefix=STOCK %s
// RUN: %gcc -O2 -S %s -o - | FileCheck --check-prefix=GONE %s
// RUN: %gcc -O2 %dump %s -o %t | FileCheck %s && %run %t
#include "Inputs/twin.h"

// STOCK: {{^}}chain:
// STOCK: {{4242}}
// GONE: {{^}}chain:
// GONE-NOT: {{4242}}
// GONE: .size
// CHECK-DAG: REWRITE: chain: {{.*}} => {{true|false}}
static volatile int sink;
WITH_REFERENCE(int, chain, (int a, int b, int c), {
  if (a < b && ++sink && b < c && ++sink && (unsigned)c - a < 2)
    return 4242;
  return 0;
})

// CHECK-DAG: REWRITE: dead_case: {{.*}} => {{true|false}}
WITH_REFERENCE(int, dead_case, (unsigned x), {
  switch (x * x & 7) {
  case 0: return sink = 10;
  case 1: return sink += 0, 21;
  case 2: return puts("two");
  case 3: return putchar('3');
  case 4: return sink = 47;
  case 5: return puts("five"), 9;
  default: return sink = 1, 0;
  }
})

// The condition of a case is known inside it.
// CHECK-DAG: REWRITE: in_case: {{.*}} => 15
WITH_REFERENCE(unsigned, in_case, (unsigned x), {
  switch (x + 1 & 7) {
  case 0: return sink = 3, 8;
  case 1: return sink = 5, 2;
  case 2: return sink = 1, 77;
  case 4: return sink = 0, x * (x + 2) & 15;
  case 6: return sink = 9, 1;
  case 7: return sink = 4, 13;
  }
  return 0;
})

// Tests that lead to the same two places become one.
// CHECK-DAG: REWRITE: merged: {{.*}} => {{[ab] <=?u [ab]}}
WITH_REFERENCE(int, merged, (unsigned a, unsigned b), {
  if (a >> 16 < b >> 16 || (a >> 16 == b >> 16 && (a & 0xffff) < (b & 0xffff)))
    return sink = 5;
  sink = 0;
  return sink + 1;
})

int main(void) {
  AGREES(chain, a, b, c);
  AGREES(dead_case, a);
  AGREES(in_case, a);
  AGREES(merged, a, b);
}
