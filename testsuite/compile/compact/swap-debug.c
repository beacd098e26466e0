// After the exchange `twice` is computed from the copy, and no longer from its source.
// REQUIRES: x86_64, gcc12
// RUN: %gcc -Oz -g -c %s -o %t.o -fdump-rtl-alignments-slim=stdout | FileCheck %s
// CHECK: di:SI=ax:SI;}
// CHECK: debug twice => ax:SI<<0x1
volatile int sink;

int keep(int a, int b) {
  sink = b / 3;
  sink = 2;
  sink = 3;
  int twice = a * 2;
  sink = 4;
  return a;
}
