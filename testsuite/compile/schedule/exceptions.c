// The recurrence keeps these loops scalar. A vector block would convert and compare in every lane.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=schedule %s -o %t -lm && %run %t
// RUN: %gcc -O3 -fplugin-arg-superopt-only=schedule %s -o %t -lm && %run %t
#include <fenv.h>
#include <math.h>

__attribute__((noipa)) unsigned convert(const float *x, int n) {
  unsigned h = 0;
  for (int i = 0; i < n; i++)
    h = h * 31 + (x[i] < 1e9f ? (int)x[i] : 0);
  return h;
}

__attribute__((noipa)) void guarded(const float *x, unsigned *restrict o, int n) {
  unsigned seed = 0;
  for (int i = 0; i < n; i++) {
    seed = seed * 1103515245 + 12345;
    o[i] = !isnan(x[i]) && x[i] > 0 ? seed : 3;
  }
}

float huge[200] = {[3] = 1e20f}, missing[200] = {[3] = NAN};
unsigned o[200];

int main(void) {
  convert(huge, 200);
  guarded(missing, o, 200);
  return fetestexcept(FE_INVALID) != 0;
}
