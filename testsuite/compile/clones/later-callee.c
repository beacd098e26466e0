// Neither target has all of the other's features, and their callees are still to be compiled.
// REQUIRES: x86_64
// RUN: %gcc -O2 -fno-toplevel-reorder %dump -c %s -o %t.o | FileCheck %s
#include "targets.h"

#define ALL __attribute__((noinline)) CLONES("avx2", "fma")

ALL static int callee(unsigned a) { return __builtin_popcount(a); }

// CHECK: KEPT: caller.fma: its twin calls a variant that is compiled later, for other CPUs
ALL int caller(unsigned a) { return callee(a) * 3; }
