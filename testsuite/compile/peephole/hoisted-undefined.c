// GCC hoists a shift, a count of zeros or a signed operation above its guard, and hides the result
// in many ways. That the hoisted operation runs must not be taken to mean that it is defined.
// RUN: %gcc -O2 %dump %s -o %t | FileCheck %s && %run %t
// RUN: %gcc -O3 %s -o %t && %run %t
#include "Inputs/twin.h"

// The two tests become (big | a << n) != 0.
WITH_REFERENCE(int, merged_tests, (unsigned a, unsigned n), {
  unsigned big = n >> 5;
  if (big != 0 || a << n != 0)
    return 7;
  return 3;
})
WITH_REFERENCE(int, merged_overflow, (int a), {
  int big = a >> 30;
  if (big != 0 || a * 2 + 1 != 0)
    return 7 + (a == INT_MAX);
  return 3;
})

// The guard goes, since zero shifted is zero.
WITH_REFERENCE(unsigned, absorbed, (unsigned a, unsigned n), {
  unsigned shifted = a ? a << n : 0;
  return shifted + (n >> 5);
})

// The inner test is unswitched, so the program branches on an undefined value.
#define UNSWITCHED(name, test, fact)                                                               \
  TESTED void name(unsigned *restrict p, unsigned *restrict q, unsigned n, unsigned m, int k) {    \
    for (int i = 0; i < k; i++) {                                                                  \
      if (p[i]) {                                                                                  \
        if (test > m)                                                                              \
          q[i] = 1;                                                                                \
        else                                                                                       \
          p[i] = 2;                                                                                \
      }                                                                                            \
      q[i + 4] = (fact) + i;                                                                       \
    }                                                                                              \
  }
UNSWITCHED(on_shift, 1u << n, n >> 5)
UNSWITCHED(on_count, (unsigned)__builtin_clz(n), (n - 1 & ~n) >> 31)

// CHECK-DAG: REWRITE: overflow_in_arm
WITH_REFERENCE(int, overflow_in_arm, (int x, int go), {
  int y = go && x < INT_MAX ? x + 1 : 0;
  return y + ZERO(x) + (x == INT_MAX);
})

// A shift that dies may have been anything where it is undefined.
// CHECK-DAG: REWRITE: dying_shifts: {{.*}} => x
WITH_REFERENCE(unsigned, dying_shifts, (unsigned x, unsigned n), {
  if (x == 77)
    abort();
  return (x >> n << n) | (x & ((1u << n) - 1));
})

// Later GCCs drop these guards while they parse, so the functions never have a branch.
TESTED unsigned parsed_mask(unsigned a, unsigned n) { return (a ? a & 1u << n : 0) + (n >> 5); }
TESTED unsigned parsed_flag(unsigned c, unsigned y, unsigned n) {
  return ((c & 1) == 0 ? y : 1u << n | y) + (n >> 5);
}

int main(void) {
  AGREES(merged_tests, a, b);
  AGREES(merged_overflow, a);
  AGREES_WHEN((unsigned)a == 0 || (unsigned)b < 32, absorbed, a, b);
  AGREES(overflow_in_arm, a, b);
  AGREES_WHEN((unsigned)b < 32, dying_shifts, a, b);
  CHECK(parsed_mask(0, 64) == 2);
  CHECK(parsed_flag(0, 0, 64) == 2);
  unsigned p[3] = {0}, q[8] = {0};
  on_shift(p, q, 64, 0, 3);
  CHECK(q[4] == 2);
  on_count(p, q, 0, 0, 3);
  CHECK(q[4] == 1);
}
