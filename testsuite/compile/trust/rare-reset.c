// One input in four billion clears the flag again. No evaluation finds it, so only a proof that
// fails keeps the loop whole.
// RUN: %gcc -O3 -fplugin-arg-superopt-effort=low %s -o %t && %run %t
#include "../traps/Inputs/trap.h"

#define RARE 0x9e3779b9U
#define MIXED(x) (((x) ^ (x) >> 15) * ((x) | 1))

WITH_REFERENCE(unsigned, after_mark, (const unsigned *a, int n), {
  unsigned sum = 0, found = 0;
  for (int i = 0; i < n; i++) {
    if (found)
      sum += a[i];
    else if (a[i] == 3)
      found = 1;
    if (MIXED(a[i]) == MIXED(RARE))
      found = 0;
  }
  return sum;
})

int main(void) {
  static unsigned a[1000];
  for (int i = 0; i < 1000; i++)
    a[i] = i == 700 ? RARE : i;
  CHECK(after_mark(a, 1000) == after_mark_reference(a, 1000));
}
