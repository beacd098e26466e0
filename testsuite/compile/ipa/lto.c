// Constants cross files at the link, whether or not it is partitioned.
// RUN: %fresh
// RUN: %gcc -O2 -g -flto -fplugin-arg-superopt-only=ipa -c %s -o main.o
// RUN: %gcc -O2 -g -flto -fplugin-arg-superopt-only=ipa -c %s -DLIBRARY -o library.o
// RUN: %gcc -O2 -g -flto -flto-partition=none -fplugin-arg-superopt-only=ipa -fopt-info-optimized \
// RUN:   main.o library.o -o whole 2>&1 | FileCheck %s
// RUN: %run ./whole
// RUN: %gcc -O2 -g -flto -flto-partition=max -fplugin-arg-superopt-only=ipa -fopt-info-optimized \
// RUN:   main.o library.o -o parts 2>&1 | FileCheck %s
// RUN: %run ./parts
#include "Inputs/check.h"

#define NOT_INLINED __attribute__((noinline))
struct table {
  int size;
};
extern int modulus;
long total(const int *a, int n, const int *d), sum(const int *a, int n);
int remainders(const int *a, int n), buckets(const int *a, int n, const struct table *table);

#ifdef LIBRARY
int modulus;
NOT_INLINED long total(const int *a, int n, const int *d) {
  long s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] / *d;
  return s;
}
long sum(const int *a, int n) {
  return n == 1 ? a[0] : sum(a, n / 2) * 2 ^ sum(a + n / 2, n - n / 2);
}
// CHECK-DAG: IPA: remainders: {{.*}} modulus == 7
TESTED int remainders(const int *a, int n) {
  int s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] % modulus;
  return s;
}
// CHECK-DAG: IPA: buckets: {{.*}} size == 5
TESTED int buckets(const int *a, int n, const struct table *table) {
  int s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] % table->size;
  return s;
}
#else
CALLED long through(const int *a, int n, int x, int y) {
  int d = x + y;
  return total(a, n, &d) + 1;
}
// CHECK-DAG: IPA: start: {{.*}} through(x = 3, y = 7), which leads to total(*d = 10)
TESTED long start(const int *a, int n) { return through(a, n, 3, 7); }
// CHECK-DAG: IPA: halve: {{.*}} sum(n = 6), which leads to {{.*}}sum(n = 3)
TESTED long halve(const int *a) { return sum(a, 6); }
TESTED void configure(struct table *table) { modulus = 7, table->size = 5; }

int main(void) {
  int a[40];
  for (int i = 0; i < 40; i++)
    a[i] = i;
  struct table table;
  configure(&table);
  EXPECT(start(a, 40) == 61 && halve(a) == sum(a, opaque(6)));
  EXPECT(remainders(a, 40) == 115 && buckets(a, 40, &table) == 80);
}
#endif
