// Constants that reach a function through computed arguments.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %details %s -o %t > %t.dump
// RUN: FileCheck %s < %t.dump
// RUN: FileCheck %s --check-prefix=NEVER < %t.dump
// RUN: %run %t
#include "Inputs/check.h"

CALLED long divide(long x, int d) { return x / d; }
CALLED int twice(int a) { return 2 * a; }

#define THROUGH(name, expression)                                                                  \
  CALLED long name(long x, int a, int b) { return divide(x, expression) + 1; }

// CHECK-DAG: IPA: main: {{.*}} calls a version reversed(a = 8), which leads to divide(d = -7)
THROUGH(reversed, 1 - a)
// CHECK-DAG: calls a version sum(a = 3, b = 2), which leads to divide(d = 5)
THROUGH(sum, a + b)
// CHECK-DAG: calls a version choice(b = 0), which leads to divide(d = 12)
THROUGH(choice, b ? 7 : 12)
// CHECK-DAG: calls a version builtin(a = 7, b = 1), which leads to divide(d = 6)
THROUGH(builtin, __builtin_popcount(a) << b)
// CHECK-DAG: calls a version narrowed(a = 20, b = 13), which leads to divide(d = 4)
THROUGH(narrowed, (unsigned char)(a * b))
// CHECK-DAG: calls a version real(a = 7, b = 2), which leads to divide(d = 35)
THROUGH(real, (int)(a / (double)b * 10))
// CHECK-DAG: calls a version returned(a = 10), which leads to divide(d = 21)
THROUGH(returned, twice(a) + 1)

// CHECK-DAG: calls a version chain(a = 2), which leads to sum(a = 5, b = 3), divide(d = 8)
CALLED long chain(long x, int a) { return sum(x, a * 2 + 1, 5 - a) + 1; }

// CHECK-DAG: calls a version switched(a = 2), which leads to divide(d = 30)
CALLED long switched(long x, int a) {
  int d = 1;
  switch (a) {
  case 1:
    d = opaque(3);
    break;
  case 2:
    d = 30;
    break;
  case 5:
    d = opaque(x);
  }
  return divide(x, d) + 1;
}

// Only the first round has the first value.
// NEVER-NOT: divide(d = 40)
CALLED long looping(long x, int a, int b) {
  long total = 0;
  for (int d = a + b; d < opaque(43); d += 2)
    total += divide(x, d);
  return total;
}

// The loop has two entries, and the way to `again` seems dead until its end is seen.
// NEVER-NOT: divide(d = 60)
CALLED long two_entries(long x, int a) {
  int d = 60;
  if (a == 0)
    goto inside;
again:
  if (opaque(1)) {
    x = 840;
    d = 70;
    goto out;
  }
inside:
  if (opaque(x))
    goto again;
out:
  return divide(x, d) + 1;
}

// NEVER-NOT: divide(d = -2147483648)
THROUGH(overflows, a + b)

// CHECK-DAG: DECLINED: main: {{.*}} plain(d = 3): GCC propagates these constants itself
CALLED long plain(long x, int d) { return x / d; }

// CHECK-DAG: DECLINED: main: {{.*}} busy(a = 1): too little is saved
CALLED long busy(long x, int a) {
  for (int i = 0; i < x; i++)
    x = opaque(x) - a;
  return x;
}

__attribute__((hot)) int main(int count, char **arguments) {
  const long x = opaque(840);
  EXPECT(reversed(x, 8, count) == -119);
  EXPECT(sum(x, 3, 2) == 169 && sum(x, count, 1) == 421);
  EXPECT(choice(x, count, 0) == 71);
  EXPECT(builtin(x, 7, 1) == 141);
  EXPECT(narrowed(x, 20, 13) == 211);
  EXPECT(real(x, 7, 2) == 25);
  EXPECT(returned(x, 10, count) == 41);
  EXPECT(chain(x, 2) == 107);
  EXPECT(switched(x, 2) == 29);
  EXPECT(looping(x, 30, 10) == 41);
  EXPECT(two_entries(x, 0) == 13);
  EXPECT(count < 9 || overflows(x, 0x7fffffff, 1));
  EXPECT(plain(x, 3) == 280);
  EXPECT(busy(x, 1) == 420);
}
