// The verdict is about the final code, with the other passes' changes in it.
// REQUIRES: x86_64
// RUN: %gcc -O2 %dump -c %s -o %t.o | FileCheck --check-prefix=ALONE %s
// ALONE: {{^}}NOPRUNE: has_bits{{$}}
// RUN: %stock -fplugin=%plugin -O2 %dump -c %s -o %t.o | FileCheck %s
// CHECK: REWRITE: has_bits
// CHECK: {{^}}PRUNE: has_bits{{$}}
#include "targets.h"

// The two counts always add up to 4.
CLONES(USEFUL) int has_bits(unsigned x) {
  return __builtin_popcount(x & 15) + __builtin_popcount(~x & 15);
}
