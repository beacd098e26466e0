// Another GCC gets both versions and the command to rebuild, and not a missing symbol or a crash.
// REQUIRES: other-gcc
// RUN: %stock -dumpfullversion > %t.log && %other_gcc -dumpfullversion >> %t.log
// RUN: not %other_gcc -fplugin=%plugin -c %s -o %t.o 2>> %t.log
// RUN: FileCheck %s < %t.log
// CHECK: [[BUILT:[0-9.]+]]
// CHECK-NEXT: [[RUNNING:[0-9.]+]]
// CHECK: superopt.so was built for GCC [[BUILT]] {{.*}}, but this is GCC [[RUNNING]]
// CHECK: cmake -S . -B build -DSUPEROPT_GCC={{.*}}gcc
int unit;
