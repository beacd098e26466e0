// Versions written by hand merge too, but only if all of their tables and constants agree.
// REQUIRES: clones
// RUN: %gxx -O2 %dump %s -o %t | FileCheck %s
// RUN: %stockxx -O2 %s -o %t.stock
// RUN: %old_cpu %t.stock > %t.on-old && %old_cpu %t | diff - %t.on-old
// RUN: %new_cpu %t.stock > %t.on-new && %new_cpu %t | diff - %t.on-new
// RUN: not diff %t.on-old %t.on-new
#include "targets.h"

#include <stdio.h>

// CHECK-DAG: {{^}}PRUNE: _Z4samei{{$}}
// CHECK-DAG: DIRECT: _Z4samei:
VERSION("default") int same(int a) { return a * 2; }
VERSION(USEFUL) int same(int a) { return a + a; }

// CHECK-DAG: NOPRUNE: _Z7swappedii.{{.*}} differs from {{.*}}: GIMPLE `int _1 = b(D) - a(D);` in place of `int _1 = a(D) - b(D);`
VERSION("default") int swapped(int a, int b) { return a - b; }
VERSION(USEFUL) int swapped(int a, int b) { return b - a; }

// CHECK-DAG: {{^}}NOPRUNE: _Z8constantd{{$}}
VERSION("default") double constant(double x) { return x * 1.1; }
VERSION(USEFUL) double constant(double x) { return x * 1.2; }

// CHECK-DAG: {{^}}NOPRUNE: _Z4textv{{$}}
VERSION("default") const char *text() { return "one # 1"; }
VERSION(USEFUL) const char *text() { return "one # 2"; }

// Only the exception table differs.
// CHECK-DAG: {{^}}NOPRUNE: _Z7catchesv{{$}}
__attribute__((noipa)) void throws() { throw 1; }
#define CATCHES(Type) { try { throws(); } catch (Type &) { return 1; } catch (...) { return 2; } return 0; }
VERSION("default") int catches() CATCHES(int)
VERSION(USEFUL) int catches() CATCHES(long)

// Only the jump table differs.
// CHECK-DAG: {{^}}NOPRUNE: _Z5jumpsi{{$}}
volatile int sink[16];
#define CASE(n) case n: sink[n] = n; return sink[n + 1];
#define JUMPS(first, second) { switch (x) { case first: CASE(0) case second: CASE(1) CASE(2) \
  CASE(3) CASE(4) CASE(5) CASE(6) CASE(7) CASE(8) CASE(9) CASE(10) CASE(11) } return -1; }
VERSION("default") int jumps(int x) JUMPS(12, 14)
VERSION(USEFUL) int jumps(int x) JUMPS(14, 12)

int main() {
  sink[1] = 5;
  printf("%d %d %g %s %d %d\n", same(4), swapped(5, 3), constant(10), text(), catches(), jumps(12));
}
