// GCC hoists a shift or a signed operation above its guard. That the hoisted operation runs must
// not be taken to mean that it is defined, and its result must not be reused where it is not.
// RUN: %gcc -O2 %dump %s -o %t | FileCheck %s && %run %t
#include "Inputs/twin.h"

// CHECK-DAG: REWRITE: shift_in_test
WITH_REFERENCE(int, shift_in_test, (unsigned x, unsigned n), {
  unsigned bit = x >> (n & 63) % 64;
  return ((n & 63) < 32) & (bit + ZERO(x) & 1);
})
WITH_REFERENCE(int, bit_test, (unsigned n), {
  return n == 1 || n == 3 || n == 9 || n == 15 || n == 31 || n + ZERO(n) == 5;
})
// CHECK-DAG: REWRITE: overflow_in_arm
WITH_REFERENCE(int, overflow_in_arm, (int x, int go), {
  int y = go && x < INT_MAX ? x + 1 : 0;
  return y + ZERO(x) + (x == INT_MAX);
})
WITH_REFERENCE(int, masked_overflow, (int x), {
  int guarded = x < 100 && x > -100 && x * 0x1000000 > 5;
  return guarded + 2 * (x >= 100) + ZERO(x);
})

// Where an operation's result is used, its being defined is a fact.
// CHECK-DAG: REWRITE: used_shift: {{.*}} => x
WITH_REFERENCE(unsigned, used_shift, (unsigned x, unsigned n), {
  return (x >> n << n) | (x & ((1u << n) - 1));
})

int main(void) {
  AGREES(shift_in_test, a, b);
  AGREES(bit_test, a);
  AGREES(overflow_in_arm, a, b);
  AGREES(masked_overflow, a);
  AGREES_WHEN((unsigned)b < 32, used_shift, a, b);
}
