// An arm that is not taken must not fault, raise a floating-point exception or overflow.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %dump %s -o %t -lm | FileCheck %s
// RUN: %run %t
#include "../traps/Inputs/trap.h"

#include <fenv.h>
#include <sys/mman.h>
#include <unistd.h>

enum { N = 4096 };

// CHECK-DAG: SELECT: follow:
TESTED void follow(const int *wanted, int *const *from, int *const *to, int n) {
  for (int i = 0; i < n; i++)
    if (wanted[i] > 0)
      *to[i] = *from[i];
}

// CHECK-DAG: SELECT: digits:
TESTED void digits(const long *values, char *text, int n) {
  for (int i = 0; i < n; i++)
    if ((unsigned long)values[i] < 16)
      *text++ = "0123456789abcdef"[values[i]];
}

// CHECK-DAG: SELECT: halve:
TESTED double halve(const int *wanted, const double *x, double *o, int n) {
  double sum = -0.;
  for (int i = 0; i < n; i++)
    if (wanted[i] > 0) {
      o[i] = 1 / x[i];
      sum += x[i];
    }
  return sum;
}

// CHECK-DAG: SELECT: to_integer:
TESTED void to_integer(const double *x, int *o, int n) {
  for (int i = 0; i < n; i++)
    if (x[i] < 1e9)
      o[i] = x[i];
}

// Were the product taken to be signed in every iteration, GCC could end the loop early.
// CHECK-DAG: SELECT: scale:
TESTED int scale(const int *wanted, int *o) {
  int count = 0;
  for (int i = 0; i < N; i++)
    if (wanted[i] > 0)
      o[count++] = i * (1 << 22);
  return count;
}

// CHECK-DAG: SELECT: clamp:
TESTED void clamp(int *v, int n) {
  for (int i = 0; i < n; i++)
    if (v[i] > 0)
      v[i] = 0;
}

// CHECK-DAG: SELECT: failed_allocation: {{.*}}given a test of its bounds
TESTED int *failed_allocation(const int *a, int n, size_t size) {
  int *m = malloc(size);
  for (int i = 0; i < n; i++)
    if (a[i] > 5)
      m[i] = a[i];
  return m;
}

__attribute__((optimize("O0"))) int main(void) {
  static int wanted[N], o[N], *from[N], *to[N];
  static long values[N];
  static double x[N], y[N];
  static char text[N];
  int count = 0;
  for (int i = 0; i < N; i++) {
    count += wanted[i] = rand() & 1;
    from[i] = wanted[i] ? &wanted[i] : 0;
    to[i] = wanted[i] ? &o[i] : 0;
    values[i] = wanted[i] ? 10 : 1L << 45;
    x[i] = wanted[i] ? 2 : i % 2 ? 0 : 1e308;
  }
  follow(wanted, from, to, N);
  for (int i = 0; i < N; i++)
    CHECK(o[i] == wanted[i]);
  digits(values, text, N);
  CHECK(text[count - 1] == 'a' && text[count] == 0);
  feclearexcept(FE_ALL_EXCEPT);
  CHECK(halve(wanted, x, y, N) == 2 * count && !fetestexcept(FE_ALL_EXCEPT));
  to_integer(x, o, N);
  CHECK(!fetestexcept(FE_ALL_EXCEPT));
  CHECK(!failed_allocation(wanted, N, -1UL / 4));

  count = 0;
  for (int i = 0; i < N; i++)
    count += wanted[i] &= i < 500;
  CHECK(scale(wanted, o) == count);

  // Random data, so that the selects are running when the read-only page comes.
  const long page = sysconf(_SC_PAGESIZE), n = page / sizeof(int);
  int *v = mmap(0, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (int i = 0; i < n; i++)
    v[i] = rand() & 1;
  CHECK(!mprotect(v + n, page, PROT_READ));
  clamp(v, 2 * n);
}
