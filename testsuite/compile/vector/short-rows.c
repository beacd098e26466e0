// The length of the rows is tested before the nest, where computing it may overflow.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=vector %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include "../traps/Inputs/trap.h"

#include <limits.h>

volatile int is_huge;

// CHECK: VECTOR: guarded:
TESTED void guarded(int *o, const int *a, const unsigned char *used, int h, int n) {
  int i = 0;
  do {
    is_huge = n - used[i] > INT_MAX - 500;
    if (!used[i])
      break;
    long j = 0;
    do
      o[j] += a[j];
    while (++j < n + 1000);
  } while (++i < h);
}

// A second version of the nest would define the label again.
// CHECK-NOT: VECTOR: labelled:
void labelled(int *o, const int *a, int h, int w) {
  int i = 0;
  do {
    __asm__ volatile("row_start:");
    int j = 0;
    do
      o[j] += a[j];
    while (++j < w);
    o += w;
  } while (++i < h);
}

int main(void) {
  guarded(NULL, NULL, (unsigned char[]){0}, 1, INT_MAX);
  CHECK(is_huge);
}
