// With a constant count GCC 12.2 vectorizes the loop unasked, and loses the last value set.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %dump %s -o %t | FileCheck %s
// RUN: %run %t
// CHECK: IPA: main: {{.*}} leads to last(p = 16, q = 7)
static __attribute__((noinline)) int last(int *a, int *b, int p, int q) {
  int n = p * q + p, s = 1;
  for (int i = 0; i < n; i++) {
    int x = a[i], y = b[i];
    if (x)
      s = 2;
    if (y)
      s = -2;
  }
  return s;
}

static __attribute__((noinline)) int twice(int *a, int *b, int p, int q) {
  return last(a, b, p + q, q) + last(a + 1, b + 1, q + p, q);
}

int a[300], b[300];

int main(void) {
  b[14] = 1, a[29] = 1;
  asm("" ::: "memory");
  return twice(a, b, 9, 7) != 4;
}
