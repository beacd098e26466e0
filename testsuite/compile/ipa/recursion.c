// Recursion on constants, to the depth that an argument sets.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa -fplugin-arg-superopt-recursion-depth=8 %details %s -o %t > %t.dump
// RUN: FileCheck %s < %t.dump
// RUN: %run %t
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa -fplugin-arg-superopt-recursion-depth=2 %details %s -o %t \
// RUN:   | FileCheck %s --check-prefix=SHALLOW
// RUN: %run %t
#include "Inputs/check.h"

// CHECK-DAG: IPA: halving: {{.*}} sum(n = 12), which leads to sum(n = 6), sum(n = 3), sum(n = 1) and 1 more
// CHECK-DAG: IPA: second_caller: {{.*}} sum(n = 5){{$}}
// SHALLOW-DAG: DECLINED: halving: {{.*}} recursion-depth is too small
static unsigned sum(const unsigned *a, int n) {
  return n == 1 ? a[0] : sum(a, n / 2) + sum(a + n / 2, n - n / 2);
}
TESTED unsigned halving(const unsigned *a) { return sum(a, 12); }
TESTED unsigned second_caller(const unsigned *a) { return sum(a, 5) * a[40] / a[3] / a[2]; }
TESTED unsigned unknown_size(const unsigned *a, int n) { return sum(a, n); }

// The position steers nothing, so each depth needs one version.
// CHECK-DAG: IPA: tree: {{.*}} walk(depth = 3), which leads to walk(depth = 2), walk(depth = 1), walk(depth = 0){{$}}
static unsigned walk(const unsigned *a, int at, int depth) {
  return depth == 0 ? a[at] : walk(a, 2 * at, depth - 1) * 2 - walk(a, 2 * at + 1, depth - 1);
}
TESTED unsigned tree(const unsigned *a) { return walk(a, 1, 3); }

// The recursion is long, so one version for the divisor serves all levels.
// CHECK-DAG: IPA: steady: {{.*}} calls a version scaled(d = 4){{$}}
CALLED unsigned scaled(const unsigned *a, int n, unsigned d) {
  return n == 0 ? 0 : (scaled(a + 1, n - 1, d) ^ 1) + a[0] / d;
}
TESTED unsigned steady(const unsigned *a) { return scaled(a, 40, 4); }
TESTED unsigned steady_unknown(const unsigned *a, unsigned d) { return scaled(a, opaque(40), d); }

// The data ends this one, so the last version calls the function itself.
// SHALLOW-DAG: IPA: open_ended: {{.*}} shrink(d = 2), which leads to shrink(d = 3){{$}}
CALLED unsigned shrink(unsigned x, unsigned d) { return x < d ? x : shrink(x / d, d + 1) ^ d; }
TESTED unsigned open_ended(unsigned x) { return shrink(x, 2); }
TESTED unsigned open_unknown(unsigned x) { return shrink(x, opaque(2)); }

int main(void) {
  unsigned a[64];
  for (int i = 0; i < 64; i++)
    a[i] = i;
  EXPECT(halving(a) == 66 && second_caller(a) == 66 && unknown_size(a, 64) == 2016);
  EXPECT(tree(a) == 1);
  EXPECT(steady(a) == steady_unknown(a, 4));
  EXPECT(open_ended(4000000000u) == open_unknown(4000000000u));
}
