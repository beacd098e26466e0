// Overflow tests written after the fact must survive.
// RUN: %gcc -O2 -fno-strict-overflow %s -o %t && %run %t
// RUN: %gcc -O3 -fno-strict-overflow %s -o %t && %run %t
#include "Inputs/trap.h"

#include <limits.h>

TESTED int add_overflows(long a, long b) {
  if (b < 0)
    return -1;
  return a + b < a;
}

TESTED int square_negative(int x) { return x * x < 0; }

TESTED int doublings(int x) {
  int n = 0;
  while (x > 0) {
    x += x;
    n++;
  }
  return n;
}

TESTED int shifted_less(int a, int b, int c) { return a + c < b + c; }

TESTED int above(int first, int n, int mark) {
  int c = 0, v = first;
  for (int i = 0; i < n; i++, v++)
    if (v > mark)
      c += 2;
    else
      c++;
  return c;
}

int main(void) {
  CHECK(add_overflows(LONG_MAX, 1) == 1 && add_overflows(5, 1) == 0 && add_overflows(5, -1) == -1);
  CHECK(square_negative(46341) && !square_negative(46340));
  CHECK(doublings(1) == 31 && doublings(0) == 0 && doublings(INT_MAX) == 1);
  CHECK(!shifted_less(0, 1, INT_MAX) && shifted_less(0, 1, 7));
  CHECK(above(INT_MAX - 9, 200, 0) == 210 && above(-9, 200, 0) == 390 && above(0, 0, 0) == 0);
}
