// The vectorizer leaves an unused name that points to the last step of an in-order sum. That step
// is not dead.
// RUN: %gcc -O3 %s -o %t && %run %t
// RUN: %gcc -O3 -fplugin-arg-superopt-only=peephole %dump -c %s -o %t.o | FileCheck %s
// CHECK: REWRITE: sum:
#include "Inputs/trap.h"

WITH_REFERENCE(float, sum, (const float *a, unsigned n, unsigned m, unsigned *parts), {
  float total = 0;
  for (unsigned i = 0; i < n; i++)
    total += a[i];
  *parts = (n & m) + (n & ~m);
  return total;
})

int main(void) {
  float a[40];
  unsigned parts;
  for (int i = 0; i < 40; i++)
    a[i] = i * 0.3f;
  for (unsigned n = 0; n <= 40; n++)
    CHECK(sum(a, n, 5, &parts) == sum_reference(a, n, 5, &parts));
}
