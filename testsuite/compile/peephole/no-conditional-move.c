// Where the processor has no conditional move, a minimum would be a jump.
// REQUIRES: x86_64
// RUN: %gcc -O2 %dump -c %s -o %t.o | FileCheck --check-prefix=MODERN %s
// MODERN: REWRITE: least: {{.*}} => umin
// RUN: %gcc -O2 -m32 -march=i586 -S %s -o - | FileCheck %s
// CHECK-NOT: {{^[[:space:]]+j}}
unsigned least(unsigned a, unsigned b) {
  unsigned mask = 0 - ((a ^ ((a ^ b) | ((a - b) ^ b))) >> 31);
  return (mask & a) | (~mask & b);
}
