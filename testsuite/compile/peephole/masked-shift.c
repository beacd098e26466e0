// The form that if-combining leaves: the shift runs first, and its guard masks it. Assuming the
// shift defined would drop the guard.
// RUN: %gcc -O2 -fgimple %s -o %t && %run %t
#include "Inputs/twin.h"

TESTED _Bool __GIMPLE(ssa, startwith("superopt_peephole")) in_set(unsigned x, unsigned n) {
  unsigned shifted;
  unsigned low;
  _Bool has_bit;
  _Bool is_small;
  _Bool both;
__BB(2):
  shifted_1 = x_2(D) >> n_3(D);
  low_4 = shifted_1 & 1u;
  has_bit_5 = low_4 != 0u;
  is_small_6 = n_3(D) <= 31u;
  both_7 = has_bit_5 & is_small_6;
  return both_7;
}

int main(void) {
  CHECK(in_set(2, 1) && !in_set(2, 0));
  CHECK(!in_set(~0u, 32) && !in_set(~0u, 33));
}
