// A version gets only constants that its caller would pass at run time.
// RUN: %gcc -O2 -fno-tree-loop-im -fno-tree-pre -fno-code-hoisting \
// RUN:   -fplugin-arg-superopt-only=ipa %dump %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not='version divide(d = 7)' < %t.dump
// RUN: %run %t
#include "Inputs/check.h"

CALLED long divide(long x, int d) { return x / d; }

// The loop has two entries. The one that is not taken still runs, later.
CALLED long tangled(long x, int starts_first, int n) {
  long sum = 0;
  int d = 7;
  if (!starts_first)
    goto second;
first:
  sum += divide(x, d);
  if (n-- <= 0)
    return sum;
second:
  sum += opaque(1);
  d = 5;
  if (n-- > 0)
    goto first;
  return sum;
}
TESTED long from_first(long x, int n) { return tangled(x, 1, n) + 1; }

// 0.1 * 10 rounds to 1, unless it is fused with the subtraction or has excess precision.
CALLED int choose(double a, double b, double c) { return a * b - c > 0 ? 9 : 7; }
TESTED long rounded(long x, int *d) { return divide(x, *d = choose(0.1, 10, 1)) + 1; }
// CHECK-DAG: IPA: exact: {{.*}} calls a version divide(d = 9)
TESTED long exact(long x) { return divide(x, choose(0.5, 10, 1)) + 1; }

// A null pointer is not the number that is read through it.
double negated;
CALLED void negate(const double *value) {
  if (value)
    negated = -*value;
}

// One divisor is a quotient by the other.
// CHECK-DAG: IPA: nested: {{.*}} the reciprocal of (b / c)
TESTED void nested(unsigned *a, unsigned b, unsigned c) {
  for (int i = 0; i < 1000; i++) {
    const unsigned rest = a[i] % c;
    a[i] = rest + a[i] / (b / c);
  }
}

int main(void) {
  EXPECT(from_first(350, 4) == 193);
  int d;
  const long quotient = rounded(630, &d);
  EXPECT(quotient == 630 / d + 1 && exact(630) == 71);
  negate(NULL);
  static unsigned a[1000] = {100};
  nested(a, 70, 7);
  EXPECT(a[0] == 12);
}
