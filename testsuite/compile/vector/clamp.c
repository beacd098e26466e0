// A clamp's second test raises no exception that its first has not, so it may run in every lane.
// The vectorizer of GCC 16 declines such a loop itself.
// REQUIRES: gcc12
// RUN: %gcc -O2 -ffp-contract=off -fplugin-arg-superopt-only=vector %dump %s -o %t | FileCheck %s
// RUN: %run %t

// CHECK: VECTOR: clamp:
__attribute__((noipa)) void clamp(float *restrict a, long width, long rows) {
  for (long j = 0; j < rows; j++)
    for (long i = j * width; i < j * width + width; i++)
      a[i] = a[i] < 1 ? 1 : a[i] > 9 ? 9 : a[i];
}

int main(void) {
  float a[63];
  for (int i = 0; i < 63; i++)
    a[i] = i % 13 - 2;
  clamp(a, 21, 3);
  for (int i = 0; i < 63; i++)
    if (a[i] != (i % 13 < 3 ? 1 : i % 13 > 11 ? 9 : i % 13 - 2))
      return 1;
  return 0;
}
