// With a constant count or a reciprocal, GCC could vectorize these loops unasked. Its vectors would
// then raise the invalid exception for a NaN that the scalar loop tests quietly or never converts.
// RUN: %gcc -O2 %dump %s -o %t -lm > %t.dump && %run %t
// RUN: FileCheck %s < %t.dump
// RUN: %gcc -O3 -fno-ipa-cp-clone %s -o %t -lm && %run %t

#include <fenv.h>
#include <math.h>

float x[64], y[64];
unsigned out[64], counts[64];

// CHECK-DAG: calls a version test_in_version(n = 64, d = 7)
__attribute__((noinline)) void test_in_version(int n, unsigned d) {
  for (int i = 0; i < n; i++)
    out[i] = isless(x[i], y[i]) + counts[i] / d;
}

// CHECK-DAG: IPA: test_in_place: {{.*}} the reciprocal of d
__attribute__((noipa)) void test_in_place(unsigned d) {
  for (int i = 0; i < 64; i++)
    out[i] = isless(x[i], y[i]) + counts[i] / d;
}

// CHECK-DAG: IPA: convert_in_copy: {{.*}} the reciprocal of d
__attribute__((noipa)) void convert_in_copy(int n, unsigned d) {
  for (int i = 0; i < n; i++) {
    float value = x[i];
    out[i] = (counts[i] ? (int)value : 0) + counts[i] / d;
  }
}

int main(void) {
  x[3] = NAN;
  feclearexcept(FE_ALL_EXCEPT);
  for (int i = 0; i < 100; i++)
    test_in_version(64, 7);
  test_in_place(7);
  convert_in_copy(64, 7);
  return fetestexcept(FE_INVALID) != 0;
}
