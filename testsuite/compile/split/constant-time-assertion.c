// An assertion always passes, so it shows nothing of the carry.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %dump -S %s -o %t.s | not grep SPLIT:
#include <assert.h>

unsigned increment(unsigned char *a, int n) {
  unsigned carry = 1;
  for (int i = 0; i < n; i++) {
    a[i] = carry += a[i];
    carry >>= 8;
    assert(carry <= 1);
  }
  return carry;
}

// GCC can prove the assertion above, but not this one.
unsigned add_word(unsigned char *a, unsigned carry, int n) {
  for (int i = 0; i < n; i++) {
    assert(carry <= 1000);
    a[i] = carry += a[i];
    carry >>= 8;
  }
  return carry;
}
