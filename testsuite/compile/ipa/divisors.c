// Which loops get a reciprocal, and under what test.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %details %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=IPA: < %t.dump
// RUN: %run %t
#include "Inputs/check.h"

enum { N = 100 };

// CHECK: IPA: counted: {{.*}} the reciprocal of d is computed once, for over 12 iterations{{$}}
TESTED int counted(const int *a, int n, int d) {
  int sum = 0;
  while (n-- > 0)
    sum += *a++ / d;
  return sum;
}

// CHECK: IPA: always_long: {{.*}} the reciprocal of d is computed once{{$}}
TESTED long always_long(const int *a, long d) {
  long sum = 0;
  for (int i = 0; i < N; i++)
    sum += a[i] % d;
  return sum;
}

// The divisor is zero where no division runs.
// CHECK: IPA: conditional:
TESTED int conditional(const int *a, int n, int d, int least) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    if (a[i] > least)
      sum += a[i] / d;
  return sum;
}

// CHECK: IPA: digits: {{.*}} the reciprocal of base is computed once for a nest of loops
TESTED unsigned digits(const int *a, int n, unsigned base) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++)
    for (unsigned x = a[i]; x; x /= base)
      sum += x % base;
  return sum;
}

// CHECK: IPA: in_memory: {{.*}} and given an overlap test
TESTED void in_memory(int *a, int n, const int *d) {
  for (int i = 0; i < n; i++)
    a[i] /= *d + 1;
}

// CHECK: IPA: backward: {{.*}} and given an overlap test
TESTED void backward(int *a, long n, const int *d) {
  for (long i = n - 1; i >= 0; i--)
    a[i] /= *d + 1;
}

// The pointer is null where no division runs.
TESTED void may_fault(int *a, int n, const int *d, int least) {
  for (int i = 0; i < n; i++)
    if (a[i] > least)
      a[i] /= *d;
}

TESTED void bump(int *d) { ++*d; }
TESTED int changed_by_call(const int *a, int n, int *d) {
  int sum = 0;
  for (int i = 0; i < n; i++, bump(d))
    sum += a[i] / *d;
  return sum;
}

TESTED int is_volatile(const int *a, int n, const volatile int *d) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] / *d;
  return sum;
}

// CHECK: DECLINED: probe: {{.*}} the loop may stop too soon
TESTED unsigned probe(const int *a, unsigned at, unsigned size) {
  while (a[at % size] != 1050)
    at += 7;
  return at;
}

// CHECK: DECLINED: few: {{.*}} the loop is too short
TESTED int few(const int *a, int n, int d) {
  int sum = 0;
  for (int i = 0; i < (n & 7); i++)
    sum += a[i] / d;
  return sum;
}

static int a[N];
static void fill(void) {
  for (int i = 0; i < N; i++)
    a[i] = 1000 + i;
}

__attribute__((no_superopt)) int main(void) {
  fill();
  EXPECT(counted(a, N, -10) == -10450 && counted(a, 3, 10) == 300 && counted(a, 0, 0) == 0);
  EXPECT(always_long(a, 10) == 450);
  EXPECT(conditional(a, N, 10, 1049) == 5350 && conditional(a, N, 0, 2000) == 0);
  EXPECT(digits(a, N, 10) == 1000 && digits(a, 0, 0) == 0);
  EXPECT(probe(a, 1, N) == 50 && few(a, 2, 10) == 200);
  may_fault(a, N, NULL, 2000);
  int d = 1000;
  EXPECT(is_volatile(a, N, &d) == N && changed_by_call(a, N, &d) == N);
  // The divisor is 10 until the loop overwrites it, and then 1.
  for (int at = 0; at < N; at++) {
    fill(), a[at] = 9;
    in_memory(a, N, a + at);
    for (int i = 0; i < N; i++)
      EXPECT(a[i] == (i < at ? (1000 + i) / 10 : i == at ? 0 : 1000 + i));
    fill(), a[at] = 9;
    backward(a, N, a + at);
    for (int i = 0; i < N; i++)
      EXPECT(a[i] == (i > at ? (1000 + i) / 10 : i == at ? 0 : 1000 + i));
  }
  fill(), d = 9;
  in_memory(a, N, &d);
  EXPECT(a[0] == 100 && a[N - 1] == 109);
}
