// Options that keep the pass out leave stock GCC's object. Debug information changes no code.
// RUN: %fresh
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %dump -Wall -Wextra -Wno-comment -Werror -fcompare-debug -c %s | FileCheck %s
// RUN: for flags in -O1 -Os "-O2 -ftrapv" "-O2 -fnon-call-exceptions" "-O2 -fsanitize=undefined"; do \
// RUN:   %stock $flags -c %s -o stock.o && %gcc -fplugin-arg-superopt-only=ipa $flags -c %s -o ours.o && \
// RUN:   cmp stock.o ours.o || exit 1; done
// RUN: %stock -O3 -c %s -o stock.o
// RUN: for argument in growth=0 limit=0; do \
// RUN:   %gcc -O3 -fplugin-arg-superopt-only=ipa -fplugin-arg-superopt-$argument -c %s -o ours.o && \
// RUN:   cmp stock.o ours.o || exit 1; done

int table[4];
static int modulus;
void configure(void) { modulus = 7; }

// The version has an index past the table, on a path that its caller knows not to run.
static __attribute__((noinline)) int divide(int x, int d) { return x == 1 ? table[d] : x / d; }
static __attribute__((noinline)) int add(int x, int a, int b) { return divide(x, a + b) + 1; }
// CHECK-DAG: IPA: versioned:
int versioned(int x) { return add(x, 3, 4); }

// CHECK-DAG: IPA: guarded:
void guarded(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] == 1 ? table[modulus] : a[i] % modulus;
}

// CHECK-DAG: IPA: inverted:
void inverted(int *a, int n, int d) {
  for (int i = 0; i < n; i++)
    a[i] /= d;
}

static int best(const int *a, int n) {
  if (n == 1)
    return a[0];
  const int left = best(a, n / 2), right = best(a + n / 2, n - n / 2);
  return left > right ? left : right;
}
// CHECK-DAG: IPA: unfolded:
int unfolded(const int *a) { return best(a, 8); }

// With the constant in place, these would not compile.
void too_large(void) __attribute__((error("too large")));
#define CHECKED(d) (__builtin_constant_p(d) && (d) > 5 ? too_large(), 1 : (d))
static __attribute__((noinline)) int fortified(int x, int d) { return x / CHECKED(d) / d / d; }
static __attribute__((noinline)) int relay(int x, int a, int b) { return fortified(x, a + b) + 1; }
int to_fortified(int x) { return relay(x, 3, 4); }
void fortified_loop(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] / CHECKED(modulus) / modulus / modulus;
}
