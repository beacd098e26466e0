// Where the pass runs and where it stays off. Debug information changes nothing.
// RUN: %gcc -O2 %dump -S %s -o %t | FileCheck %s
// RUN: %gcc -O2 -fno-tree-vectorize %dump -S %s -o %t | FileCheck %s --check-prefix=SCALAR
// RUN: for flag in -O1 -Os -Og -ftrapv -fsanitize=undefined -fnon-call-exceptions; do \
// RUN:   %gcc -O2 $flag %dump -S %s -o %t > %t.dump && not grep SCHEDULE %t.dump || exit 1; done
// RUN: %gcc -O3 -fplugin-arg-superopt-limit=0 -S %s -o %t && %stock -O3 -S %s -o - | diff - %t
// RUN: %gcc -O3 -Wall -Wextra -Wno-comment -Werror -g -fcompare-debug -S %s -o %t
// RUN: %gcc -O2 -flto -fPIC -shared %s -o %t

// CHECK: SCHEDULE: hash: {{.*}} in vectors
// SCALAR: SCHEDULE: hash: {{.*}} unrolled
int hash(const unsigned char *p, int n) {
  int h = 0;
  for (int i = 0; i < n; i++)
    h = h * 1000003 + p[i];
  return h;
}

unsigned long string_hash(const char *p) {
  unsigned long h = 5381;
  while (*p)
    h = h * 33 + *p++;
  return h;
}
