// Equal GIMPLE can be different machine code.
// REQUIRES: aarch64, clones
// RUN: %gcc -O2 %dump -c %s -o %t.o | FileCheck %s
#include "targets.h"

typedef unsigned four __attribute__((vector_size(16)));

// CHECK-DAG: NOPRUNE: fetch_add._Mlse differs from fetch_add.default: instruction
CLONES("lse") int fetch_add(int *p) { return __atomic_fetch_add(p, 1, __ATOMIC_SEQ_CST); }
// CHECK-DAG: GAINS: mix._Msha3: uses eor3
CLONES("sha3") four mix(four a, four b, four c) { return a ^ b ^ c; }
// CHECK-DAG: {{^}}PRUNE: control._Mrng same as control.default
CLONES("rng") int control(int a, int b) { return a + b; }
