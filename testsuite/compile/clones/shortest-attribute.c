// A target that equals the default must stay if its CPUs would otherwise get a different variant.
// REQUIRES: x86_64
// RUN: %gcc -O2 %dump -c %s -o %t.o | FileCheck %s
#include "targets.h"

// CHECK-DAG: ATTRIBUTE: count: target_clones("default", "popcnt"){{$}}
CLONES("sse3", "popcnt", "avx", "avx2", "arch=haswell") int count(unsigned x) {
  return __builtin_popcount(x);
}

// CHECK-DAG: ATTRIBUTE: round_down: target_clones("default", "sse4.1", "avx"){{$}}
CLONES("sse4.1", "sse4.2", "avx", "avx2") float round_down(float x) { return __builtin_rintf(x); }

// Every CPU with BMI2 has POPCNT, but GCC does not assume so.
// CHECK-DAG: PRUNE: hidden.bmi2 same as hidden.default
// CHECK-DAG: ATTRIBUTE: hidden: target_clones("default", "popcnt", "bmi2"){{$}}
CLONES("popcnt", "bmi2") int hidden(unsigned x) { return __builtin_popcount(x) + 1; }
