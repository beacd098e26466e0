// gdb stops in a merged function and shows its source.
// REQUIRES: clones, native
// RUN: %gcc -O2 -g %s -o %t && %bodies %t '^merged[.]' 1
// RUN: gdb -nx -batch -ex 'break debugger.c:13' -ex 'break merged' -ex run -ex backtrace %t | FileCheck %s
// CHECK: Breakpoint {{.*}} merged (amount={{.*}}41) at {{.*}}debugger.c:
// CHECK: total {{[+]}}= amount;
// CHECK: #1 {{.*}} main ()
#include "targets.h"

volatile int total;

__attribute__((noinline)) CLONES(IDLE, USEFUL) void merged(int amount) {
  total += amount;
}

int main(void) {
  merged(41);
  return total != 41;
}
