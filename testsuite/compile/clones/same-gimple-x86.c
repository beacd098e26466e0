// Equal GIMPLE, and even equal RTL, can be different machine code.
// REQUIRES: x86_64
// RUN: %gcc -O2 %dump -c %s -o %t.o > %t.dump
// RUN: FileCheck %s < %t.dump
// RUN: grep -c '^PRUNE: [a-z_]*$' %t.dump | grep -x 2
#include "targets.h"
#include <string.h>

// CHECK-DAG: NOPRUNE: count.popcnt differs from count.default: instruction
CLONES("popcnt") int count(unsigned long x) { return __builtin_popcountl(x); }
// CHECK-DAG: NOPRUNE: leading.arch_x86_64_v3 differs from leading.default:
CLONES("arch=x86-64-v3") int leading(unsigned x) { return __builtin_clz(x); }
// CHECK-DAG: NOPRUNE: shift.bmi2 differs from shift.default: instruction `shlx
CLONES("bmi2") unsigned long shift(unsigned long x, int n) { return x << n; }
// CHECK-DAG: NOPRUNE: mask.bmi differs from mask.default:
CLONES("bmi") unsigned long mask(unsigned long a, unsigned long b) { return ~a & b; }
// CHECK-DAG: NOPRUNE: add.avx differs from add.default: instruction `vaddsd {{.*}}` in place of `addsd
CLONES("avx") double add(double a, double b) { return a + b; }
// CHECK-DAG: GAINS: copy.avx512f: 512-bit vectors in place of 128-bit vectors
CLONES("avx512f") void copy(void *to, const void *from) { memcpy(to, from, 256); }
// CHECK-DAG: GAINS: load_big.arch_x86_64_v3: uses movbel
CLONES("arch=x86-64-v3") unsigned load_big(const unsigned *p) { return __builtin_bswap32(*p); }

typedef int four __attribute__((vector_size(16)));
// CHECK-DAG: NOPRUNE: move.avx differs from move.default: instruction `vmovdqa
CLONES("avx") void move(four *to, const four *from) { *to = *from; }

// "rep bsf" and "tzcnt" are the same bytes.
// CHECK-DAG: {{^}}PRUNE: trailing.bmi same as trailing.default
CLONES("bmi") int trailing(unsigned x) { return __builtin_ctz(x); }
// CHECK-DAG: {{^}}PRUNE: control.popcnt same as control.default
CLONES("popcnt") int control(int a, int b) { return a + b; }
