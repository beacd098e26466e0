// Without if-conversion, an overflow check stays a jump of its own.
// REQUIRES: x86_64
// RUN: %gcc -O2 -fno-if-conversion -S %s -o - | FileCheck %s
// CHECK: {{^[[:space:]]+j[a-ln-z]}}
// CHECK-NOT: {{^[[:space:]]+j[a-ln-z]}}
void reject(void);

void check(unsigned long a, unsigned long b, _Bool expected) {
  if (((a & b) | ((a | b) & ~(a + b))) >> 63 ^ expected)
    reject();
}
