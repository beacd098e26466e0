// With -flto the passes wait for the link, and the report points out a link without the plugin.
// RUN: %fresh && export SUPEROPT_REPORT=reports
// RUN: %gcc -O2 -flto %dump -c %s -o unit.o | FileCheck --check-prefix=WAITS %s
// WAITS: NOTE: peephole: waits for the link
// RUN: %stock -O2 -flto unit.o -o program
// RUN: %superopt report reports | FileCheck --check-prefix=FORGOT %s
// FORGOT: 0 findings
// FORGOT: No link has loaded the plugin for 1 file compiled with -flto (lto.c)
//
// Each link replaces the report of the last, however it is partitioned.
// RUN: for how in max one none; do \
// RUN:   %build/superopt-gcc -O2 -flto -flto-partition=$how unit.o -o program && %run ./program && \
// RUN:   %superopt report reports | FileCheck --implicit-check-not=link %s || exit 1; done
// CHECK: {{^}}1 finding in
// CHECK: odd_square (lto.c)
//
// A dump to standard output must not reach the linker.
// RUN: %gcc -O2 -flto %dump unit.o -o program 2>&1 | grep 'REWRITE: odd_square' && %run ./program
//
// Code that was compiled ahead counts once.
// RUN: %gcc -O2 -flto -ffat-lto-objects -c %s -o unit.o
// RUN: %superopt report reports | grep 'No link has loaded'
// RUN: %gcc -O2 -flto unit.o -o program && %superopt report reports | FileCheck %s
__attribute__((noipa))
unsigned odd_square(unsigned x) { return ((x | 1) * (x | 1)) & 6; }

int main(int argc, char **argv) { return odd_square(argc); }
