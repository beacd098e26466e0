// GCC's vector loops compare, convert and call in lanes that skip those steps, and x86's vectors
// and selects signal in `isless`. No pass may bring those exceptions into a loop.
// Stock GCC raises them by itself wherever its cost model allows, so only new ones count.
// RUN: %stock -O2 %s -o %t.stock -lm && %run %t.stock > %t.expected
// RUN: %gcc -O2 %s -o %t -lm && %run %t | diff - %t.expected
// RUN: %stock -O2 -fno-math-errno %s -o %t.stock -lm && %run %t.stock > %t.expected
// RUN: %gcc -O2 -fno-math-errno %s -o %t -lm && %run %t | diff - %t.expected

#include <fenv.h>
#include <math.h>
#include <stdio.h>

#define KERNEL(name)                                                                               \
  __attribute__((noipa)) void name(float *restrict a, float *restrict b, int *restrict o, long n,  \
                                   long m)
#define ROWS                                                                                       \
  for (long j = 0; j < m; j++)                                                                     \
    for (long i = j * n; i < j * n + n; i++)

KERNEL(clamp) {
  ROWS b[i] = b[i] < 1 ? 1 : b[i] > 9 ? 9 : b[i];
}

KERNEL(convert) { ROWS o[i] = b[i] < 1e9f ? (int)b[i] : 0; }

KERNEL(guarded) { ROWS o[i] = !isnan(a[i]) && a[i] > 1 ? 3 : 5; }

KERNEL(quiet) { ROWS o[i] = isless(a[i], 2.f) ? 3 : 5; }

KERNEL(filter) {
  long k = 0;
  float sum = 0;
  for (long i = 0; i < n * m; i++)
    if (isgreater(a[i], 2.f)) {
      o[k++] = i;
      sum += a[i];
    }
  *b = sum;
}

KERNEL(convert_columns) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++)
      o[j * n + i] = b[j * n + i] < 1e9f ? (int)b[j * n + i] : 0;
}

KERNEL(sum_columns) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long j = 0; j < m; j++)
      sum += isfinite(a[j * n + i]) ? a[j * n + i] : 0;
    b[i] = sum;
  }
}

KERNEL(root_columns) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) {
      float x = 8 - b[j * n + i];
      a[j * n + i] = x > 0 ? sqrtf(x) : 0;
    }
}

KERNEL(optional_bound) {
  float bound = a[0];
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) {
      float x = b[j * n + i];
      o[j * n + i] = !isnan(bound) && x > bound ? 3 : x > 0 ? 9 : 1;
    }
}

KERNEL(but_first) {
  for (long i = 0; i < n * m; i++)
    o[i] = i < 2 ? 0 : isless(a[i], 2.f);
}

KERNEL(search) {
  int found = 0;
  for (long i = 0; i < n * m; i++)
    if (isgreater(a[i], 100.f))
      found = 1;
  *o = found;
}

float a[4096], b[4096];
int o[4096];

int main(void) {
  __typeof__(clamp) *kernels[] = {clamp,           convert,     guarded,   quiet, filter,
                                  convert_columns, sum_columns, but_first, search,
                                  root_columns,    optional_bound};
  for (unsigned k = 0; k < sizeof kernels / sizeof *kernels; k++) {
    for (int i = 0; i < 4096; i++) {
      a[i] = i % 3 ? 7 : NAN;
      b[i] = i % 3 ? 7 : 1e30f;
    }
    feclearexcept(FE_ALL_EXCEPT);
    kernels[k](a, b, o, 63, 64);
    printf("%u: %d\n", k, fetestexcept(FE_INVALID) != 0);
  }
}
