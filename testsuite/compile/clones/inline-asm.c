// The text of an asm statement is compared as it stands, so "%=" sets variants apart.
// REQUIRES: clones
// RUN: %gcc -O2 -g -fcompare-debug %dump -c %s -o %t.o | FileCheck %s
// RUN: %gcc -O2 -DNUMBERED -c %s -o %t.o
// RUN: %bodies %t.o '^numbered[.]' 2
#include "targets.h"

#ifdef NUMBERED
CLONES(IDLE) void numbered(void) { __asm__ volatile("mark%=: nop" :::"memory"); }
#else
// CHECK: {{^}}PRUNE: fenced{{$}}
CLONES(IDLE, USEFUL) int fenced(int a) {
  __asm__ volatile("1: nop" : "+r"(a));
  int b = a;
  __asm__ volatile("nop\n\tnop" : "+r"(b));
  return b;
}
#endif
