// Each is declined, for the reason that it names.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa -fplugin-arg-superopt-recursion-depth=2 %details \
// RUN:   -c %s -o %t.o | FileCheck %s
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa -fplugin-arg-superopt-growth=0 %details \
// RUN:   -c %s -o %t.o | FileCheck %s --check-prefix=SPENT --implicit-check-not=IPA:

// CHECK-DAG: DECLINED: seldom: {{.*}} the loop seldom divides
void seldom(int *a, int n, int d) {
  for (int i = 0; i < n; i++)
    if (__builtin_expect_with_probability(a[i] > 0, 1, 0.05))
      a[i] /= d;
}

// CHECK-DAG: DECLINED: brief: {{.*}} the loop is too short for a reciprocal
void brief(int *a, int d) {
  for (int i = 0; i < 9; i++)
    a[i] /= d;
}

// CHECK-DAG: DECLINED: large: {{.*}} the loop cannot be copied
void large(int *a, int n, int d) {
  for (int i = 0; i < n; i++) {
#define FOUR(x) x x x x
    FOUR(FOUR(FOUR(a[i] = a[i] * a[i + 1] ^ i; a[i + 1] += a[i] >> 3;)))
    a[i] /= d;
  }
}

static int modulus;
void configure(void) { modulus = 7; }
int other(int);

// CHECK-DAG: DECLINED: busy: {{.*}} a likely value saves too little
int busy(int n) {
  const int d = modulus;
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += other(other(other(other(i)))) / d;
  return sum;
}

static int best(const int *a, int n) {
  if (n == 1)
    return a[0];
  const int left = best(a, n / 2), right = best(a + n / 2, n - n / 2);
  return left > right ? left : right;
}
// CHECK-DAG: DECLINED: deep: {{.*}} recursion-depth is too small to unfold it
int deep(const int *a) { return best(a, 64); }

// SPENT: DECLINED: plain: {{.*}} the code would grow too much
void plain(int *a, int n, int d) {
  for (int i = 0; i < n; i++)
    a[i] /= d;
}
