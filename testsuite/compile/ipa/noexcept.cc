// A call behind a test still may not throw out of a noexcept function.
// RUN: %gxx -O2 -fplugin-arg-superopt-only=ipa %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include "Inputs/check.h"

#include <exception>

static int modulus;
TESTED void configure() { modulus = 7; }

CALLED int total(const int *a, int n, int d) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] < 0)
      throw 1;
    sum += a[i] / d;
  }
  return sum;
}
// CHECK: calls a version {{.*}}total{{.*}}(d = 7) behind a test
TESTED int sealed(const int *a, int n) noexcept { return total(a, n, modulus) + 1; }
int (*volatile may_throw)(const int *, int) = sealed;

int main() {
  configure();
  std::set_terminate([] { exit(0); });
  const int a[] = {1, -1};
  try {
    may_throw(a, 2);
  } catch (int) {
  }
  return 1;
}
