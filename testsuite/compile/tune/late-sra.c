// SRA does not understand the references that ivopts makes.
// RUN: echo 'superopt-plan 1 function * { before tracer { dse sra dce } }' > %t.plan
// RUN: not %gcc -Os -fplugin-arg-superopt-plan=%t.plan -c %s -o %t.o 2>&1 | FileCheck %s
// CHECK: 1:50: 'sra' is unsafe after ivopts; the valid steps here are
// RUN: echo 'superopt-plan 1 function * { before pre { dse sra dce } }' > %t.plan
// RUN: %gcc -Os -fplugin-arg-superopt-plan=%t.plan %dump -c %s -o %t.o | grep 'PLAN: step:'

int step(int n) { return n + 1; }
