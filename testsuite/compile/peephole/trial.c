// A rewrite that the model likes is dropped if GCC's later passes do as well without it.
// REQUIRES: x86_64
// RUN: %gcc -O2 -fplugin-arg-superopt-effort=max %details -c %s -o %t.o | FileCheck --implicit-check-not=REWRITE %s
// CHECK: DECLINED: sign: {{.*}} the trial compile went from
int sign(int x) { return x >> 31 | (x != 0); }
