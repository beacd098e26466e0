// A small function whose variants are all the same is never cloned, and so is inlined.
// REQUIRES: clones
// RUN: %gcc -O2 %dump %s -o %t | FileCheck %s
// RUN: %bodies %t '^tiny' 0 && %run %t
// RUN: %gcc -O2 -flto %s -o %t && %bodies %t '^tiny' 0 && %run %t
// RUN: %stock -O2 %s -o %t.stock && %bodies %t.stock '^tiny' 2
#include "targets.h"

// CHECK:      {{^}}PRUNE: tiny{{$}}
// CHECK-NEXT: {{^}}PRUNE: tiny.{{.*}} same as tiny.default
// CHECK:      DIRECT: tiny: no resolver is left, and it can be inlined
CLONES(USEFUL) static int tiny(int a) { return a + 1; }

// CHECK: {{^}}NOPRUNE: gainer{{$}}
CLONES(USEFUL) static unsigned gainer(unsigned *word) { return use_feature(word); }

int main(int count, char **arguments) {
  unsigned word = 1;
  return tiny(count) != 2 || gainer(&word) == 0;
}
