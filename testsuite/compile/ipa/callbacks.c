// A version would call each of these directly, and GCC would inline it or fail to.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %dump -c %s -o %t.o | FileCheck --implicit-check-not=IPA: %s

#define USE(callback, type)                                                                        \
  __attribute__((noinline)) int sum_##callback(type (*f)(type, int), int *a, int n) {              \
    int sum = 0;                                                                                   \
    for (int i = 0; i < n; i++)                                                                    \
      sum += f(a[i], 7);                                                                           \
    return sum;                                                                                    \
  }                                                                                                \
  int use_##callback(int *a, int n) { return sum_##callback(callback, a, n); }

void too_large(void) __attribute__((error("too large")));
static int checked(int x, int d) {
  if (__builtin_constant_p(d) && d > 5)
    too_large();
  return x * d;
}
USE(checked, int)

long labelled(long x, int d) {
  __asm__("once: nop");
  return x * d;
}
USE(labelled, long)

#ifdef __x86_64__
static inline __attribute__((always_inline, target("avx2"))) unsigned wide(unsigned x, int d) {
  return x * d;
}
USE(wide, unsigned)
#endif

// CHECK: IPA: use_plain:
static short plain(short x, int d) { return x * d; }
USE(plain, short)
