// An argument that may be unset draws no warning at the call of a version.
// RUN: %stock -O2 -Wall -Werror -S %s -o %t
// RUN: %gcc -O2 -Wall -Werror -fplugin-arg-superopt-only=ipa %dump -S %s -o %t > %t.dump
// RUN: FileCheck %s < %t.dump

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
static int walk(const int *a, int n, int extra, int (*visit)(int)) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += visit(a[i]) + (a[i] == 77 && n > 1000 ? extra : 0) +
           (a[i] > 3 ? walk(a + i + 1, n / 2, extra, visit) : 0);
  return sum;
}
#pragma GCC diagnostic pop

static int twice(int x) { return 2 * x; }
int (*other)(int);
int any(const int *a, int n, int extra) { return walk(a, n, extra, other); }

extern int bonus;
// CHECK: IPA: start:
int start(const int *a, int n) {
  int extra;
  if (n > 1000)
    extra = bonus;
  return walk(a, n, extra, twice);
}
