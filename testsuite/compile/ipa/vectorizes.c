// A reciprocal, a version and a guarded loop all vectorize at -O2, and call no library.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa -fopt-info-vec-optimized -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: nm -u %t.o | count 0
// RUN: %stock -O2 -fopt-info-vec-optimized -c %s -o %t.o 2>&1 | count 0

void by_argument(int *a, int n, int d) {
  // CHECK-DAG: vectorizes.c:[[#@LINE+1]]:{{.*}} loop vectorized
  for (int i = 0; i < n; i++)
    a[i] /= d;
}

static __attribute__((noinline)) void divide(int *a, int n, int d) {
  // CHECK-DAG: vectorizes.c:[[#@LINE+1]]:{{.*}} loop vectorized
  for (int i = 0; i < n; i++)
    a[i] /= d;
}
static __attribute__((noinline)) void add(int *a, int n, int x, int y) { divide(a, n, x + y); }
void by_version(int *a, int n) { add(a, n, 3, 4); }

static int taps;
void configure(void) { taps = 3; }
void by_guard(float *restrict out, const float *restrict in, int n) {
  // CHECK-DAG: vectorizes.c:[[#@LINE+1]]:{{.*}} loop vectorized
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int j = 0; j < taps; j++)
      sum += in[i + j];
    out[i] = sum;
  }
}

void wide(long *a, int n, long d) {
  for (int i = 0; i < n; i++)
    a[i] /= d;
}
