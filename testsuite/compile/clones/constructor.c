// GCC enters a constructor in .init_array as it prints it, so it is always printed.
// REQUIRES: clones
// RUN: %gcc -O2 %dump %s -o %t | FileCheck %s
// RUN: %stock -O2 %s -o %t.stock && %run %t.stock > %t.expected && %run %t | diff - %t.expected
// CHECK: {{^}}PRUNE: start{{$}}
// CHECK: KEPT: start.{{.*}}: it is a constructor or destructor of the program
#include "targets.h"

#include <stdio.h>

CLONES(IDLE) __attribute__((constructor)) void start(void) { puts("started"); }

int main(void) { return 0; }
