// A rewrite must not give back the statements that it replaced, nor be undone by the next.
// REQUIRES: x86_64
// RUN: %gcc -Os -mpopcnt %dump -DCOUNT -S %s -o %t.s | FileCheck --check-prefix=COUNT %s
// RUN: FileCheck --check-prefix=CODE %s < %t.s
// RUN: %gcc -O2 %dump -S %s -o %t.s | FileCheck --check-prefix=CARRY %s

#ifdef COUNT
// COUNT: REWRITE: ones
// COUNT-NOT: REWRITE
// CODE-NOT: cltq
unsigned long ones(unsigned long x) { return __builtin_popcountl(x); }
#else
#define CARRY(a, b) (((a & b) | ((a | b) & ~(a + b))) >> 63)
void agree(void);

// CARRY: REWRITE: carries
// CARRY-NOT: zext64(uaddo({{.*}})) {{[=!]}}= 0 =>
void carries(unsigned long a, unsigned long b, unsigned long c, unsigned long d) {
  if (CARRY(a, b) == CARRY(c, d))
    agree();
}
#endif
