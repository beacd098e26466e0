// A rewrite that the model likes is dropped if GCC's later passes do as well without it.
// REQUIRES: x86_64
// RUN: %gcc -O2 -fplugin-arg-superopt-effort=max %details -c %s -o %t.o | FileCheck --implicit-check-not=REWRITE %s
// CHECK: DECLINED: carry: {{.*}} the trial compile went from
unsigned carry(unsigned a, unsigned b) { return a + b < a; }
