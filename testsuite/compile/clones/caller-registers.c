// A caller may keep values in registers that its callee leaves alone. That must work out the same
// when the callee was merged, or else the callers would no longer be equal.
// REQUIRES: x86_64
// RUN: %gcc -O2 %dump %s -o %t | FileCheck %s
// RUN: %bodies %t '^caller[.]' 1 && %run %t
// CHECK: {{^}}PRUNE: caller{{$}}
#include "targets.h"

#define ALL __attribute__((noinline)) CLONES(IDLE, USEFUL)

ALL static int callee(int a) { return a * 3; }
ALL int caller(int a, int b, int c) { return callee(a) * b + c; }

int main(int count, char **arguments) { return caller(count, count + 1, count + 2) != 9; }
