// GCC takes a version's constant on into a callee, and must not warn there of a path that never runs.
// RUN: %stock -O2 -Wall -Werror -c %s -o %t.o
// RUN: %gcc -O2 -Wall -Werror -fplugin-arg-superopt-only=ipa %dump -c %s -o %t.o | FileCheck %s
#include <string.h>

char label[8];
int never;

static __attribute__((noinline)) void keep(const char *text, int size) {
  if (never)
    memcpy(label, text, size);
}

static __attribute__((noinline)) int sum(int *a, int n, int *size, const char *text) {
  int total = 0, divisor = *size;
  for (int i = 0; i < n; i++)
    total += a[i] / divisor;
  keep(text, divisor);
  return total;
}

static __attribute__((noinline)) int area(int *a, int n, int x, int y, const char *text) {
  int size = x * y;
  return sum(a, n, &size, text);
}

// CHECK: calls a version area
int wide(int *a, int n, const char *text) { return area(a, n, 7, 3, text); }
int tall(int *a, int n, const char *text) { return area(a, n, 3, 7, text); }
