// Spaces and other awkward characters in the paths of the source, dump, report and cache.
// RUN: %fresh && cp %s 'a "b" 50%%.c'
// RUN: %build/superopt-gcc -O2 -c 'a "b" 50%%.c' '-fdump-tree-superopt=my dump' \
// RUN:   '-fplugin-arg-superopt-report=my report %%s' '-fplugin-arg-superopt-cache=my cache'
// RUN: FileCheck %s < 'my dump'
// RUN: %superopt report 'my report %%s' | FileCheck %s
// RUN: ls 'my cache' | count 1
// CHECK: a "b" 50%.c:[[#@LINE+1]]
unsigned odd_square(unsigned x) { return ((x | 1) * (x | 1)) & 6; }
