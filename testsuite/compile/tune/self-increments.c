// Once a copy's address increments itself, web would take the register for a new one there.
// REQUIRES: aarch64
// RUN: echo 'superopt-plan 1 function * { before rtl-combine { rtl-web rtl-cprop } }' > %t.plan
// RUN: not %gcc -Oz -fplugin-arg-superopt-plan=%t.plan %s -o %t 2>&1 | FileCheck %s
// CHECK: 'rtl-web' is unsafe after rtl-auto_inc_dec
// RUN: echo 'superopt-plan 1 function * { before rtl-cse2 { rtl-web rtl-cprop } }' > %t.plan
// RUN: %gcc -Oz -fplugin-arg-superopt-plan=%t.plan %s -o %t && %run %t

__attribute__((noipa)) long sum(const long *a, const long *b) { return a[3] + b[4]; }

int main(void) {
  long first[4] = {1, 2, 3, 4}, second[5] = {5, 6, 7, 8, 9};
  return sum(first, second) != 13;
}
