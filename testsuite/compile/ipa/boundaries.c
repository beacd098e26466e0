// No fact crosses into or out of a function that is noipa, or that another module may replace.
// RUN: %fresh
// RUN: %gcc -O2 -fPIC -shared -fplugin-arg-superopt-only=ipa %dump %s -o libdivide.so > dump
// RUN: FileCheck %s --implicit-check-not=IPA: < dump
// RUN: %stock -O2 -DPROGRAM %s -L. -ldivide -Wl,-rpath,%t -o program && %run ./program
// RUN: %gcc -O2 -fPIC -fno-semantic-interposition -fplugin-arg-superopt-only=ipa %dump -c %s \
// RUN:   | FileCheck %s --check-prefix=BOUND
#include "Inputs/check.h"

#ifdef PROGRAM
long exported(long x, int d) { return -1; }
int exported_sum(int a, int b) { return 2; }
const int weak_divisor = 3;
long to_exported(long), from_exported(long), from_weak(long), to_hidden(long);

int main(void) {
  EXPECT(to_exported(840) == 0 && from_exported(840) == 421 && from_weak(840) == 281);
  EXPECT(to_hidden(840) == 121);
}
#else
#define NOT_INLINED __attribute__((noinline))
CALLED long divide(long x, int d) { return x / d; }
CALLED long by_address(long x, const int *d) { return x / *d; }

// BOUND: IPA: to_exported:
NOT_INLINED long exported(long x, int d) { return x / d; }
long to_exported(long x) { return exported(x, 7) + 1; }

NOT_INLINED int exported_sum(int a, int b) { return a + b; }
long from_exported(long x) { return divide(x, exported_sum(3, 4)) + 1; }

__attribute__((weak)) const int weak_divisor = 7;
long from_weak(long x) { return by_address(x, &weak_divisor) + 1; }

TESTED static long sealed(long x, int d) { return x / d; }
TESTED static int sealed_sum(int a, int b) { return a + b; }
long to_sealed(long x) { return sealed(x, 7) + sealed(x, 9) + divide(x, sealed_sum(3, 4)); }

CALLED __attribute__((noclone)) long single(long x, int d) { return x / d; }
CALLED __attribute__((no_superopt)) long opted_out(long x, int d) { return x / d; }
// A second copy of the label would not assemble.
CALLED long labelled(long x, int d) {
  __asm__ volatile("only_once:");
  return x / d;
}
long to_others(long x) {
  return single(x, 7) + single(x, 9) + opted_out(x, 7) + opted_out(x, 9) + labelled(x, 7) +
         labelled(x, 9);
}

// CHECK: IPA: to_hidden: {{.*}} calls a version hidden(d = 7)
NOT_INLINED __attribute__((visibility("hidden"))) long hidden(long x, int d) { return x / d; }
long to_hidden(long x) { return hidden(x, 7) + 1; }
#endif
