// A CPU never reaches an instruction that it lacks, even when no trial foresaw that instruction.
// REQUIRES: x86_64, native
// RUN: %fresh
// RUN: c++ -shared -fPIC -fno-rtti -isystem "$(%stock -print-file-name=plugin)/include" %S/Inputs/diverge.cc -o diverge.so

// Undisturbed, a CPU with POPCNT and no AVX is sent to the body that was compiled for AVX.
// RUN: %gcc -O2 %dump %s -o calm | FileCheck --check-prefix=CALM %s
// RUN: %bodies calm '^calle[er][.]' 4 && %run qemu-x86_64 -cpu Nehalem ./calm
// CALM: NOPRUNE: caller.avx differs from caller.default: calls callee.avx, which differs from callee.default
// CALM: {{^}}PRUNE: caller.popcnt same as caller.avx

// The callee is printed first, or else last, when only a prediction of it is at hand.
// RUN: for order in -ftoplevel-reorder -fno-toplevel-reorder; do \
// RUN:   %gcc -fplugin=./diverge.so -O2 $order %dump %s -o forced | FileCheck %s && \
// RUN:   objdump -d forced | grep vzeroupper && %run qemu-x86_64 -cpu Nehalem ./forced || exit 1; done
// CHECK-DAG: NOPRUNE: callee.popcnt differs
// CHECK-DAG: NOPRUNE: caller.popcnt differs
#include "targets.h"

#define ALL __attribute__((noinline)) CLONES("avx", "popcnt")

ALL int callee(unsigned x) { return __builtin_popcount(x); }
ALL int caller(unsigned x) { return callee(x); }

int main(void) { return caller(7) != 3; }
