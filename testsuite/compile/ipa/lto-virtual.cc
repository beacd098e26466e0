// The link guesses the target of a virtual call before it makes versions.
// RUN: %fresh
// RUN: %gxx -O2 -flto -fplugin-arg-superopt-only=ipa -c %s -o main.o
// RUN: %gxx -O2 -flto -fplugin-arg-superopt-only=ipa -c %s -DLIBRARY -o library.o
// RUN: %gxx -O2 -flto -fplugin-arg-superopt-only=ipa main.o library.o -o program
// RUN: %run ./program
#include "Inputs/check.h"

struct Shape {
  virtual int weight(int x) const { return x + 1; }
};
long total(const Shape *shape, const int *a, int n, const int *d);

#ifdef LIBRARY
__attribute__((noinline)) long total(const Shape *shape, const int *a, int n, const int *d) {
  long sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] / *d;
  return sum + shape->weight(n);
}
#else
TESTED long sevenths(const Shape *shape, const int *a, int n) {
  int d = 7;
  return total(shape, a, n, &d);
}

Shape shape;
int a[40] = {35, 70};
int main() { EXPECT(sevenths(&shape, a, 40) == 56); }
#endif
