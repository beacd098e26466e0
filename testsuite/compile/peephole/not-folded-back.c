// GCC's folders prefer the form that goes, and must not bring it back.
// REQUIRES: x86_64
// RUN: %gcc -Os %dump -S %s -o %t.s | FileCheck --implicit-check-not=REWRITE %s
// RUN: FileCheck --check-prefix=CODE %s < %t.s

// CHECK: REWRITE: bit: {{.*}} => (y & 1) << 33
// CODE: and{{[lq]}} $1,
// CODE: salq $33,
unsigned long bit(unsigned long y) { return y << 33 & 1UL << 33; }
