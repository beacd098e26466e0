// A check that rejects a constant may be in a callee that GCC has yet to inline or to clone.
// RUN: %stock -O2 -c %s -o %t.o
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa -c %s -o %t.o

void rejected(void) __attribute__((error("rejected")));

static inline int checked(int n) {
  if (__builtin_constant_p(n) && n == 3)
    rejected();
  return n;
}
long sum(const int *a, int n) {
  const int at = checked(n);
  return n <= 1 ? a[at] : sum(a, n / 2) * 2 ^ sum(a + n / 2, n - n / 2);
}
__attribute__((noinline)) long sum_of(const int *a, const int *n) { return sum(a, *n); }

static const int size[] = {12};
long start(const int *a) { return sum_of(a, size); }
