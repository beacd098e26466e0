// GCC computes `p` once for both lives of `m`. Before version 15 it then takes `m` for dead in the
// second, and would give its place in the frame to the scratch memory.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %dump %s -o %t | FileCheck %s
// RUN: %run %t
// CHECK: SELECT: twice: {{.*}}selected by address
enum { N = 4096 };
int a[N];

__attribute__((noipa)) int get(const int *p) { return *p; }
__attribute__((noipa)) void set(int *p) { *p = 1; }

static inline __attribute__((always_inline)) int count_wrong(int start, int n) {
  int m[2 * N];
  int *p = &m[start], *q = p, wrong = 0;
  set(p);
  for (int i = 0; i < n; i++)
    if (a[i] > 0)
      *q++ = a[i];
  for (; q > p; q--)
    wrong += get(q - 1) != 1;
  return wrong;
}

__attribute__((noipa)) int twice(int start, int n) {
  int wrong = 0;
#pragma GCC unroll 2
  for (int k = 0; k < 2; k++)
    wrong += count_wrong(start, k * n);
  return wrong;
}

int main(void) {
  unsigned seed = 1;
  for (int i = 0; i < N; i++)
    a[i] = (seed = seed * 1664525 + 1013904223) >> 31 ? 1 : -1;
  return twice(0, N) != 0;
}
