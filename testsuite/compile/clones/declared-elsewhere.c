// A file that sees the attribute only on a declaration has a resolver of its own, which cannot
// link. The defining file must still displace it. Its symbol must also still beat a weak one.
// REQUIRES: clones
// RUN: %fresh
// RUN: %gcc -O2 -DDEFINE %dump -c %s -o define.o | FileCheck %s
// RUN: %stock -O2 -c %s -o use.o && %stock -O2 -DWEAK -c %s -o weak.o
// RUN: %stock weak.o define.o use.o -o program && %run ./program
// CHECK-DAG: DIRECT: late: no resolver is left{{$}}
// CHECK-DAG: DIRECT: early: no resolver is left, and it can be inlined
#include "targets.h"

#if defined DEFINE
CLONES(IDLE) int late(int a) { return a + 1; }
CLONES(IDLE) int early(int a) { return a + 2; }
int calls_early(int a) { return early(a); }
#elif defined WEAK
__attribute__((weak)) int late(int a) { return 0; }
#else
CLONES(IDLE) int late(int a);
CLONES(IDLE) int early(int a);
int main(void) { return late(1) != 2 || early(1) != 3; }
#endif
