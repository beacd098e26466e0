// From version 14, GCC reads its dump options after it has loaded plugins.
// REQUIRES: gcc14+
// RUN: %fresh && %gcc -O2 -fdump-tree-superopt -c %s
// RUN: cat *.superopt | FileCheck %s
// CHECK: {{^}}REWRITE: odd_square: {{.*}}dump-direct.c:[[#@LINE+1]]:{{[0-9]+}}: {{.*}} => 0
unsigned odd_square(unsigned x) { return ((x | 1) * (x | 1)) & 6; }
