// GCC's range for a value that cannot be lifted is a fact, and holds only for that value.
// RUN: %gcc -O2 %dump %s -o %t | FileCheck --implicit-check-not='any: {{.*}} => 0' %s && %run %t
#include "Inputs/twin.h"

// CHECK: REWRITE: small: {{.*}} => {{0|false}}
static __attribute__((noinline, noclone)) int small(unsigned i) { return i * i + i == 4; }
TESTED int any(unsigned i) { return i * i + i == 20; }

int main(int count, char **words) {
  CHECK(!small(count & 3) && !small(count + 1 & 3));
  CHECK(any(4));
}
