// Two variants that equal each other but not the default share a body, and the resolver stays.
// REQUIRES: clones
// RUN: %gcc -O2 %dump %s -o %t | FileCheck %s
// RUN: %bodies %t '^step[.]' 2
// RUN: %old_cpu %t && %new_cpu %t
// RUN: %stock -O2 %s -o %t.stock && %bodies %t.stock '^step[.]' 4

// CHECK:      {{^}}NOPRUNE: step{{$}}
// CHECK-NEXT: {{^}}PRUNE: step.{{sse3|_Mrng}} same as step.default{{$}}
// CHECK-NEXT: {{^}}NOPRUNE: step.[[USEFUL:popcnt|_Mlse]] differs from step.default: instruction `
// CHECK-NEXT: {{^}}PRUNE: step.{{.*}} same as step.[[USEFUL]]{{$}}
// CHECK-NEXT: GAINS: step.[[USEFUL]]: uses {{.*(popcnt|ldadd)}}
// CHECK-NEXT: ATTRIBUTE: step: target_clones("default", "{{popcnt|lse}}"){{$}}
// CHECK-NOT:  DIRECT

// Only verdicts, and stock GCC's object.
// RUN: %gcc -O2 -fplugin-arg-superopt-clones=report %dump -c %s -o %t.o | FileCheck %s
// RUN: %stock -O2 -c %s -o %t.stock.o && cmp %t.o %t.stock.o

// RUN: %gcc -O2 -fopt-info -c %s -o %t.o 2>&1 | FileCheck --check-prefix=INFO %s
// INFO: groups.c:{{.*}} superopt: NOPRUNE: step{{$}}
#include "targets.h"

CLONES(IDLE, USEFUL, WIDER) unsigned step(unsigned *word) { return use_feature(word); }

int main(void) {
  unsigned word = 1;
  return step(&word) == 0;
}
