// A pointer that is never used may outlive its array, whose place then holds another.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %dump %s -o %t | FileCheck %s
// RUN: %run %t
enum { N = 1000 };
int a[N];

__attribute__((noipa)) void check(const int *w, int n) {
  for (int i = 0; i < n; i++)
    if (w[i] != i)
      __builtin_abort();
}

#define FILL                                                                                       \
  int v[size];                                                                                     \
  for (int i = 0; i < n; i++)                                                                      \
    v[i] = a[i] + 7;                                                                               \
  p = v + k, sum += *p

#define STORE                                                                                      \
  int w[size];                                                                                     \
  for (int i = 0; i < n; i++) {                                                                    \
    int t = a[i];                                                                                  \
    w[i] = t + i;                                                                                  \
    if (t > 0)                                                                                     \
      p[i] = t;                                                                                    \
  }                                                                                                \
  check(w, n)

// CHECK-NOT: SELECT: ended: {{.*}}by value
__attribute__((noipa)) int ended(int size, int n, int k) {
  int *p, sum = 0;
  { FILL; }
  STORE;
  return sum;
}

// CHECK: SELECT: living: {{.*}}by value
__attribute__((noipa)) int living(int size, int n, int k) {
  int *p, sum = 0;
  for (int j = 0; j < n; j++) {
    FILL;
    STORE;
    sum += p[j];
  }
  return sum;
}

int main(void) { return ended(N, 900, 0) != 7; }
