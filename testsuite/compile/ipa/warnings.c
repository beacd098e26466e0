// Constants reach calls on paths that never run. GCC must not warn of them, and must of the rest.
// RUN: %stock -O2 -Wall -Wextra -Wno-comment -Werror -c %s -o %t.o
// RUN: %gcc -O2 -Wall -Wextra -Wno-comment -Werror -fplugin-arg-superopt-only=ipa %dump -c %s -o %t.o \
// RUN:   | FileCheck %s
// RUN: %gcc -O2 -Wall -Wno-comment -DFAULTY -fplugin-arg-superopt-only=ipa -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WARN
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char text[2];
int table[4], never;
void *kept;
void use(int);

#define VERSIONED(name, statement)                                                                 \
  static __attribute__((noinline)) long name(const int *a, int n, int d) {                         \
    long sum = 0;                                                                                  \
    for (int i = 0; i < n; i++)                                                                    \
      sum += a[i] / d;                                                                             \
    if (never)                                                                                     \
      statement;                                                                                   \
    return sum;                                                                                    \
  }                                                                                                \
  long to_##name(const int *a, int n) { return name(a, n, 70) + name(a, n, never); }

// CHECK-DAG: calls a version prints(d = 70)
VERSIONED(prints, sprintf(text, "%d", d))
// CHECK-DAG: calls a version allocates(d = 70)
VERSIONED(allocates, kept = malloc(-d))

// This is too large for the early inliner.
static void store(int at) {
  for (int i = 0; i < 3; i++)
    use(i), use(at), use(2), use(3);
  table[at] = 1;
}
// CHECK-DAG: calls a version stores(d = 70)
VERSIONED(stores, store(d))

static inline int entry(int at) { return table[at]; }
long levels(int n) { return n <= 1 ? 1 : ((never ? entry(n) : 0) + levels(n / 2)) ^ levels(n - n / 2); }
__attribute__((noinline)) long levels_of(const int *n) { return levels(*n); }
static const int size[] = {8};
// CHECK-DAG: IPA: unfolded:
long unfolded(void) { return levels_of(size); }

static int width;
void configure(void) { width = 70; }

// CHECK-DAG: IPA: guarded: {{.*}} a loop has a version
long guarded(const int *a, int n) {
  long sum = 0;
  const int d = width;
  for (int i = 0; i < n; i++) {
    sum += a[i] / d + a[i + 1] % d;
    if (__builtin_expect(a[i] < 0, 0))
      sprintf(text, "%d", d);
  }
  return sum;
}

// CHECK-DAG: IPA: twice: {{.*}} a division has a version
int twice(int x, int y) {
  const int d = width;
  memset(text, x / d, d);
  return y / d;
}

// CHECK-DAG: IPA: inverted: {{.*}} the reciprocal
long inverted(const int *a, int n, int d) {
  long sum = 0;
  for (int i = 0; i < n; i++) {
    sum += a[i] / d;
    if (a[i] == 3)
      kept = malloc(4 - n);
  }
  return sum;
}

#ifdef FAULTY
// WARN: [[#@LINE+1]]:{{.*}} warning: array subscript 9
int faulty(void) { return table[9]; }
#endif
