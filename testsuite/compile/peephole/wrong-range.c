// GCC 12.2 drops the choice, and records that the loaded value is never zero (PR108166).
// RUN: %gcc -O2 %s -o %t && %run %t
#include "Inputs/twin.h"

static volatile unsigned is_set;

TESTED int is_large(const unsigned *count) {
  const unsigned n = *count;
  is_set = (n | -n) >> 31;
  const unsigned chosen = n ? n : 5;
  return chosen > 7;
}

int main(void) {
  const unsigned zero = 0;
  CHECK(!is_large(&zero) && !is_set);
}
