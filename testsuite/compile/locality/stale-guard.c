// The first store changes a bound, and then an inner loop never runs. So what that loop reads must
// not be read before the overlap test.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=locality %details %s -o %t | FileCheck %s
// RUN: %run %t
#define FOR(i, n) for (int i = 0; i < (n); i++)

// CHECK: LOCALITY: window:
__attribute__((noipa)) void window(int *restrict sums, int *o, const int *radius,
                                   const int *weight, const int *a, int w) {
  FOR(j, w) {
    o[j] = -1;
    int r = *radius, s = 0;
    for (int i = j - r; i <= j + r; i++)
      s += a[(i - j + r) * w + j] * *weight;
    sums[j] = s;
  }
}

enum { N = 64 };
int a[N * N], o[N] = {5}, sums[N];

int main(void) { window(sums, o, o, 0, a, N); }
