// no_superopt, disable=clones and limit=N each leave clones as they are.
// REQUIRES: clones
// RUN: %gcc -O2 -c %s -o %t.o && %bodies %t.o '^left[.]' 3 && %bodies %t.o '^taken[.]' 1
// RUN: %stock -O2 -w -c %s -o %t.stock.o
// RUN: %gcc -O2 -fplugin-arg-superopt-disable=clones -c %s -o %t.o && cmp %t.o %t.stock.o
// RUN: %gcc -O2 -fplugin-arg-superopt-limit=0 -c %s -o %t.o && cmp %t.o %t.stock.o
// RUN: %gcc -O2 -fplugin-arg-superopt-limit=1 %dump -c %s -o %t.o | FileCheck %s
// RUN: %bodies %t.o '^taken[.]' 2
// CHECK: KEPT: taken.{{.*}}: limit=N was reached
#include "targets.h"

__attribute__((no_superopt)) CLONES(IDLE, USEFUL) int left(int a) { return a + 1; }
CLONES(IDLE, USEFUL) int taken(int a) { return a + 2; }
