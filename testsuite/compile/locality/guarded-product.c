// The new nest fuses with a call, which a newer GCC would make in lanes that skip it.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=locality %dump %s -o %t -lm | FileCheck %s
// RUN: %run %t
#include "../traps/Inputs/trap.h"

#include <fenv.h>

#ifdef __x86_64__
#define FUSING __attribute__((target("fma")))
#define CAN_FUSE __builtin_cpu_supports("fma")
#else
#define FUSING
#define CAN_FUSE 1
#endif

// CHECK: LOCALITY: square:
TESTED FUSING void square(float *restrict out, const float *restrict in, long w, long h) {
  for (long j = 0; j < w; j++)
    for (long i = 0; i < h; i++) {
      float x = in[i * w + j];
      out[i * w + j] = x < 1e9f ? x * x + 1 : 0;
    }
}

float in[4096], out[4096];

int main(void) {
  in[100] = 1e30f;
  feclearexcept(FE_OVERFLOW);
  if (CAN_FUSE)
    square(out, in, 64, 64);
  CHECK(!fetestexcept(FE_OVERFLOW));
}
