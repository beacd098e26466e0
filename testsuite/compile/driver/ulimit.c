// Little memory costs only the proofs, and the limit on the stack costs nothing.
// UNSUPPORTED: emulated
// RUN: for megabytes in 160 200 240; do (ulimit -v ${megabytes}000 && %gcc -O2 %dump -c %s -o %t.o) | FileCheck --check-prefix=MEMORY %s || exit; done
// MEMORY: NOTE: {{.*}} too little memory is left
// RUN: (ulimit -v 2000000; ulimit -s 4000000 || true; %gcc -O2 %dump -c %s -o %t.o) | FileCheck %s
// CHECK: REWRITE: parts
unsigned parts(unsigned a, unsigned m) { return (a & m) + (a & ~m); }
