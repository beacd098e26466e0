// GCC folds the product into a branch, and moves `x` into its arm. If-conversion takes the branch
// out again, but not once the arm has a comparison of its own.
// RUN: %gcc -O2 %details -S %s -o %t.s | FileCheck %s --implicit-check-not=REWRITE:
// CHECK: DECLINED: masked: {{.*}} it could leave a mask as a jump
volatile int port;

unsigned masked(unsigned a, unsigned b, unsigned k, unsigned y) {
  // Too long for a trial compile.
  port = 1, port = 2, port = 3, port = 4, port = 5, port = 6, port = 7, port = 8;
  unsigned x = y ^ -((~(a ^ b) & ((a ^ b) - 1)) >> 31);
  return ((k > 3) * 255) & x;
}
