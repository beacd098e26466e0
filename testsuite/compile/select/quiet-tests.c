// x86 selects floats with comparisons that signal on a quiet NaN, for `islessgreater` only in AVX.
// REQUIRES: x86_64, native
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %s -o %t -lm && %run %t
#include <fenv.h>
#include <math.h>

__attribute__((noipa)) void use(float *pair) {}

#define KERNEL(name, test)                                                                         \
  __attribute__((noipa)) void name(float x, float y, float z) {                                    \
    float pair[2] = {y, z};                                                                        \
    if (test)                                                                                      \
      pair[0] = z, pair[1] = x;                                                                    \
    use(pair);                                                                                     \
  }

KERNEL(less, isless(x, y))
KERNEL(bounded, isfinite(x))
__attribute__((target("avx"))) KERNEL(apart, islessgreater(x, y))

int main(void) {
  less(NAN, 1, 2);
  bounded(NAN, 1, 2);
  if (__builtin_cpu_supports("avx"))
    apart(NAN, 1, 2);
  return fetestexcept(FE_INVALID) != 0;
}
