// GCC would inline the helper into a version too, which defines its label a second time.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa -c %s -o %t.o
static int helper(const int *a) {
  __asm__ volatile("only_once:");
  return a[0] * a[1] + a[2] * a[3] + a[4] * a[5] + a[6] * a[7] + (a[8] ^ a[9]);
}

__attribute__((noinline)) long sum(const int *a, int n, int d) {
  long total = helper(a);
  for (int i = 0; i < n; i++)
    total += a[i] / d;
  return total;
}

long sum_of_sevenths(const int *a, int n) { return sum(a, n, 7); }
