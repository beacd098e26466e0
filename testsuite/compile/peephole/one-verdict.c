// One jump on a verdict that masks combine must not become a jump on each secret.
// REQUIRES: x86_64
// RUN: %gcc -O2 -S %s -o - | FileCheck %s
// CHECK: {{j[a-ln-z]}}
// CHECK-NOT: {{^[[:space:]]+j[a-ln-z]}}
static unsigned is_zero(unsigned a) { return 0 - ((~a & (a - 1)) >> 31); }
void reject(void);

void check(unsigned a, unsigned b) {
  if (is_zero(a) | is_zero(b))
    reject();
}
