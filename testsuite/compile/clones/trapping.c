// Inlined, the overflow would be folded, and no longer trap.
// REQUIRES: x86_64
// RUN: %gcc -O2 -ftrapv '-Dnoipa=target_clones("default","popcnt")' %S/../traps/peephole-trapv.c -o %t
// RUN: %run %t
