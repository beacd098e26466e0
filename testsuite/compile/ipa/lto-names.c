// A function gets one version in its own file and another at the link, and their names differ.
// RUN: %fresh
// RUN: %gcc -O2 -flto -fno-ipa-cp -fno-ipa-sra -fplugin-arg-superopt-only=ipa -c %s -o main.o
// RUN: %gcc -O2 -flto -fno-ipa-cp -fno-ipa-sra -fplugin-arg-superopt-only=ipa -c %s -DLIBRARY \
// RUN:   -fopt-info-optimized -o library.o 2>&1 | FileCheck %s --check-prefix=FILE
// RUN: %gcc -O2 -flto -fno-ipa-cp -fno-ipa-sra -fplugin-arg-superopt-only=ipa main.o library.o \
// RUN:   -fopt-info-optimized -o program 2>&1 | FileCheck %s --check-prefix=LINK
// RUN: %run ./program
#include "Inputs/check.h"

long total(const int *a, int n, const int *d), sevenths(const int *a, int n);

#ifdef LIBRARY
__attribute__((noinline)) long total(const int *a, int n, const int *d) {
  long s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] / *d;
  return s;
}
// FILE: calls a version total(*d = 7)
TESTED long sevenths(const int *a, int n) {
  int d = 7;
  return total(a, n, &d);
}
#else
// LINK: calls a version total(*d = 5)
TESTED long fifths(const int *a, int n) {
  int d = 5;
  return total(a, n, &d);
}

int a[40] = {35, 70};
int main(void) { EXPECT(sevenths(a, 40) == 15 && fifths(a, 40) == 21); }
#endif
