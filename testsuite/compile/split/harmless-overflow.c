// GCC drops a guard that the next test implies, so the product overflows in a valid program.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %s -o %t && %run %t
#include "Inputs/loops.h"

// No claim about a large `y` may hold merely because `y * 3` then overflows.
LOOP(implied_guard, {
  int y = 900000000 + p;
  for (int i = 0; i < n; i++) {
    unsigned never = (unsigned)(a[i] + 2) >> 10;
    if (y > 900000000)
      o[i] = a[i] + 1;
    if (never != 0 && never > (unsigned)(y * 3))
      y += 5;
    else
      y -= 1000000 + (a[i] & 3);
  }
  return y;
})

// The product is an update too, and reaches the test through a further operation.
LOOP(implied_guard_of_quotient, {
  int y = 900000000 + p;
  for (int i = 0; i < n; i++) {
    unsigned never = (unsigned)(a[i] + 2) >> 20;
    if (y > 900000000)
      o[i] = a[i] + 1;
    else
      o[i] = a[never] / 7;
    if (never != 0 && never > (unsigned)(y * 3) / 16)
      y *= 3;
    else
      y -= 1000000 + (a[i] & 3);
  }
  return y;
})
