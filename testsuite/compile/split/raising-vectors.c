// GCC would vectorize these versions unasked, and convert or compare in lanes that skip those steps.
// RUN: %gcc -O3 -fplugin-arg-superopt-only=split %dump %s -o %t -lm | FileCheck %s
// RUN: %run %t
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %s -o %t -lm && %run %t
#include "../traps/Inputs/trap.h"

#include <fenv.h>
#include <math.h>

float large[1024], nans[1024];
int out[1024], calls;

TESTED void note(void) { calls++; }

// CHECK-DAG: SPLIT: convert:
TESTED void convert(int noted) {
  for (int i = 0; i < 1024; i++) {
    float x = large[i];
    if (i < noted)
      note();
    out[i] = x < 1e9f ? (int)x : 0;
  }
}

// CHECK-DAG: SPLIT: compare:
TESTED void compare(int n) {
  int seen = 0;
  for (int i = 0; i < n; i++) {
    float x = nans[i];
    if (!seen && out[i] == 0) {
      seen = 1;
      note();
    }
    out[i] = x == x && x > 1 ? 3 : 5;
  }
}

int main(void) {
  large[900] = 1e30f;
  nans[900] = NAN;
  feclearexcept(FE_INVALID);
  convert(5);
  CHECK(!fetestexcept(FE_INVALID));
  compare(1024);
  CHECK(!fetestexcept(FE_INVALID));
}
