// The terms differ in constants that depend on the length of the vectors.
// REQUIRES: aarch64
// RUN: %gcc -O2 -march=armv8.2-a+sve -fplugin-arg-superopt-only=vector %dump -c %s -o %t.o | not grep VECTOR:
#include <arm_sve.h>

#define T(k, n) (a[k] ^ (unsigned)(n))
#define T4(k, n) T(k, n) + T(k + 1, n) + T(k + 2, n) + T(k + 3, n)
#define T12(k) T4(k, svcntb()) + T4(k + 4, svcntw()) + T4(k + 8, svcntd())

unsigned mixed(const unsigned *a) { return T12(0) + T12(12); }
