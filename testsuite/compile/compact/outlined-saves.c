// The stubs that save registers take them in a fixed order, and the frame is already laid out.
// REQUIRES: x86_64
// RUN: %gcc -Os -mcall-ms2sysv-xlogues -fplugin-arg-superopt-only=compact %dump %s -o %t | not grep 'other saved'
// RUN: %run %t
// RUN: %gcc -Os -fplugin-arg-superopt-only=compact %dump -c %s -o %t.o | FileCheck %s
// CHECK: COMPACT: mix: {{.*}}other saved registers

__attribute__((noipa)) long step(long x) { return x + 1; }

// As a base with no offset, rbp costs more than a register that the stubs do not save.
#define ROUND *p = step(*q), *q = step(*p)
__attribute__((noipa, ms_abi)) void mix(long *p, long *q) { ROUND, ROUND, ROUND, ROUND; }

int main(void) {
  long a = 0, b = 0;
  mix(&a, &b);
  return a != 7 || b != 8;
}
