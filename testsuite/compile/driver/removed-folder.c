// The report is written even if the working directory is gone.
// RUN: %fresh && mkdir gone && cd gone && rmdir ../gone
// RUN: env SUPEROPT_REPORT=%t/report %gcc -O2 -c %s -o %t/unit.o
// RUN: cat %t/report/*.json | FileCheck %s
// UNSUPPORTED: emulated
// CHECK: "directory": ""
int unit;
