// GCC's vectorizer fuses alternating sums and differences even under -ffp-contract=off.
// REQUIRES: x86_64
// RUN: %gcc -O3 -fplugin-arg-superopt-autoclone=arch=x86-64-v3 %dump %s -o %t | FileCheck %s
// RUN: objdump -d %t > %t.code && grep vmulpd %t.code && not grep vfm %t.code
// RUN: %stock -O3 %s -o %t.stock && %run %t.stock > %t.expected
// RUN: %new_cpu %t | diff - %t.expected
#include <stdio.h>

double a[1024], b[1024], c[1024];
float d[1024], e[1024], f[1024];

// CHECK-DAG: AUTOCLONE: subtract_first:
__attribute__((noinline)) void subtract_first(void) {
  for (int i = 0; i < 1024; i += 2) {
    a[i] = b[i] * c[i] - a[i];
    a[i + 1] = b[i + 1] * c[i + 1] + a[i + 1];
  }
}

// CHECK-DAG: AUTOCLONE: add_first:
__attribute__((noinline)) void add_first(void) {
  for (int i = 0; i < 1024; i += 2) {
    d[i] = e[i] * f[i] + d[i];
    d[i + 1] = e[i + 1] * f[i + 1] - d[i + 1];
  }
}

int main(void) {
  for (volatile int i = 0; i < 16; i++) {
    e[i] = f[i] = b[i] = c[i] = 0.1 * (i + 1);
    a[i] = b[i] * c[i];
    d[i] = e[i] * f[i];
  }
  subtract_first();
  add_first();
  for (int i = 0; i < 16; i++)
    printf("%a %a\n", a[i], d[i]);
}
