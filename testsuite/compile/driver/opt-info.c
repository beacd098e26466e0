// Findings reach -fopt-info, and the passes and the solver have rows in -ftime-report.
// RUN: %gcc -O2 -fopt-info -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %gcc -O2 -ftime-report -c %s -o %t.o 2>&1 | FileCheck --check-prefix=TIME %s
// A row that first opened within another could make GCC write to freed memory.
// RUN: echo 'void asks_nothing(void) {}' | %gcc -O2 -ftime-report -xc -c - -o %t.o 2>&1 | FileCheck --check-prefix=TIME %s
// TIME-DAG: superopt_peephole
// TIME-DAG: superopt_solver
// CHECK: opt-info.c:[[#@LINE+1]]:{{[0-9]+}}: optimized: superopt: REWRITE: odd_square
unsigned odd_square(unsigned x) { return ((x | 1) * (x | 1)) & 6; }
