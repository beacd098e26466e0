// Without its call to puts, the version is pure, and so is its caller.
// RUN: %gcc -O2 -Wsuggest-attribute=pure -Werror %dump -c %s -o %t.o | FileCheck %s
// CHECK: IPA: quietly: {{.*}}calls a version
#include <stdio.h>

__attribute__((noinline)) int sum(const unsigned *a, int divisor, int verbose) {
  int total = 0;
  for (; *a; a++)
    total += *a / divisor;
  if (verbose)
    puts("done");
  return total;
}

int quietly(const unsigned *a) { return sum(a, 7, 0); }
