// The code is the same with -g, and variables whose computation died keep their values.
// RUN: %gcc -O2 -fcompare-debug -w -c %checkout/benchmarks/pairs/development.c -o %t.o -fplugin-arg-superopt-effort=low
// RUN: %gcc -O2 -fcompare-debug -c %s -o %t.o
// RUN: %gcc -O2 -g -fdump-tree-optimized=stdout -c %s -o %t.o | FileCheck %s
// CHECK: DEBUG inside => {{.*}} & {{.*}}
// CHECK: return a_
unsigned parts(unsigned a, unsigned m) {
  unsigned inside = a & m;
  unsigned outside = a & ~m;
  return inside + outside;
}
