// The specs file and the wrappers give -fdump-tree-superopt on every version, in one file.
// RUN: %fresh && %stock -specs=%build/superopt.specs -O2 -fdump-tree-superopt -c %s
// RUN: ls *.superopt | count 1
// RUN: cat *.superopt | FileCheck --check-prefixes=CHECK,BRIEF %s
// RUN: %fresh && %build/superopt-gcc -O2 -fdump-tree-superopt-details -c %s
// RUN: cat *.superopt | FileCheck --check-prefixes=CHECK,DETAILS %s
// RUN: %build/superopt-g++ -O2 -fdump-tree-superopt=stdout -c -x c++ %s | FileCheck %s
//
// The plugin's arguments may come first, and the plugin may be turned on twice.
// RUN: %stock -fplugin-arg-superopt-only=peephole -specs=%build/superopt.specs -O2 %dump -c %s | FileCheck %s
// RUN: %build/superopt-gcc -specs=%build/superopt.specs -O2 -fdump-tree-superopt=stdout -c %s | FileCheck %s
//
// Unasked, there is no dump.
// RUN: %fresh && %build/superopt-gcc -O2 -c %s && ls | count 1
//
// CHECK: {{^}}REWRITE: {{.*}}odd_square
// BRIEF-NOT: {{^ }}
// DETAILS-NEXT: {{^ +[^ ]}}
// CHECK-NOT: REWRITE
unsigned odd_square(unsigned x) { return ((x | 1) * (x | 1)) & 6; }
