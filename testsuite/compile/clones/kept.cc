// Duplicates that must keep a body of their own, each with its reason.
// REQUIRES: clones
// Stock GCC 16 for AArch64 leaves out the inline version, and cannot link this.
// UNSUPPORTED: gcc16 && aarch64
// RUN: %gxx -O2 %dump %s -o %t | FileCheck --implicit-check-not=DIRECT %s
// RUN: %run %t
#include "targets.h"

// CHECK-DAG: KEPT: _Z6sharedi.{{.*}}: the linker may replace it with another file's copy
VERSION("default") inline int shared(int a) { return a + 1; }
VERSION(USEFUL) inline int shared(int a) { return a + 1; }

// CHECK-DAG: KEPT: _Z6placedi.{{.*}}: it asks for another section or alignment
VERSION("default") int placed(int a) { return a + 2; }
VERSION(USEFUL) __attribute__((section(".text.special"))) int placed(int a) { return a + 2; }

// CHECK-DAG: KEPT: _Z7alignedi.{{.*}}: it asks for another section or alignment
VERSION("default") int aligned(int a) { return a + 3; }
VERSION(USEFUL) __attribute__((aligned(256))) int aligned(int a) { return a + 3; }

// CHECK-DAG: KEPT: _Z8distincti.{{.*}}: an attribute asks for a body of its own
CLONES(USEFUL) __attribute__((no_icf, noinline)) int distinct(int a) { return a + 4; }

// CHECK-DAG: KEPT: _Z5jumpsi.{{.*}}: its labels are used from outside it
#define JUMP(table) static void *const table[] = {&&next}; goto *table[0]; next: return a + 2
VERSION("default") int jumps(int a) { JUMP(first); }
VERSION(USEFUL) int jumps(int a) { JUMP(second); }

int main() { return shared(0) + placed(0) + aligned(0) + distinct(0) + jumps(0) != 12; }
