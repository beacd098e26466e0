// A trial compile that fails costs a merge and leaves a note, and the program is still right.
// REQUIRES: clones
// UNSUPPORTED: emulated
// RUN: %fresh
// RUN: for fault in -UKILL -DKILL; do \
// RUN:   cc $fault -shared -fPIC %S/Inputs/faulty-fork.c -o fault.so && \
// RUN:   env LD_PRELOAD=./fault.so %gcc -O2 -Werror %dump %s -o program | FileCheck %s && \
// RUN:   %run ./program || exit 1; done
// CHECK: NOTE: {{.*}}a trial compile gave no answer: {{fork failed|it ended without an answer}}
// CHECK: KEPT: patchable.{{.*}}: a trial compile gave no answer
#include "targets.h"

CLONES(IDLE) static int tiny(int a) { return a + 1; }

// The room for a patch is printed only by "final", so this needs a trial.
CLONES(IDLE) __attribute__((patchable_function_entry(2))) int patchable(int a) { return a * 3; }

int main(int count, char **arguments) { return tiny(count) + patchable(count) != 5; }
