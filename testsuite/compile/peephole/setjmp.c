// After a longjmp, a register may no longer hold a value that a rewrite would reuse.
// RUN: %gcc -O2 %details -c %s -o %t.o | FileCheck --implicit-check-not=REWRITE %s
// CHECK: DECLINED: returns_twice: {{.*}}the function calls setjmp
#include <setjmp.h>

unsigned returns_twice(jmp_buf place, unsigned a, unsigned m) {
  if (setjmp(place))
    return 0;
  return (a & m) + (a & ~m);
}
