// A rewrite moves the loop after it, which must not come to straddle a cache line.
// REQUIRES: x86_64, gcc12
// RUN: %gcc -O2 -fplugin-arg-superopt-only=peephole -S %s -o - | FileCheck %s
// CHECK-LABEL: rewritten:
// CHECK: .p2align 6,,{{31|47}}
// CHECK-LABEL: untouched:
// CHECK-NOT: .p2align 6

#define LOOP                                                                                       \
  for (long i = 0; i < n; i++)                                                                     \
  a[i] -= b[i] * 3

void rewritten(double *a, const double *b, long n, unsigned *size) {
  *size = *size % 16 ? *size + 16 - *size % 16 : *size;
  LOOP;
}

void untouched(double *a, const double *b, long n) { LOOP; }
