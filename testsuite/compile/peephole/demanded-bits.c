// Only the bits that users read have to be kept, and all of those must be.
// RUN: %gcc -O2 %dump %s -o %t | FileCheck %s && %run %t
#include "Inputs/twin.h"

static volatile unsigned sink;

// CHECK-DAG: REWRITE: two_readers: {{.*}} => x
WITH_REFERENCE(unsigned, two_readers, (unsigned x, unsigned y), {
  unsigned mixed = x + (y * y + y << 11);
  sink = mixed & 0xf0f;
  return mixed << 20;
})
WITH_REFERENCE(unsigned, one_more_bit, (unsigned x, unsigned y), {
  unsigned mixed = x + (y * y + y << 11);
  sink = mixed & 0xf0f;
  return mixed << 19;
})
WITH_REFERENCE(int, sign_is_read, (int x, unsigned y), {
  int mixed = x ^ y * y << 31;
  sink = mixed & 0xff;
  return mixed >> 30;
})

int main(void) {
  AGREES(two_readers, a, b);
  AGREES(one_more_bit, a, b);
  AGREES(sign_is_read, a, b);
}
