// An interpreter that hands out its labels in one call must find them in the next.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %s -o %t
// RUN: %run %t
#include "Inputs/check.h"

void *operations[2];

CALLED long run(void **code, long x, int d) {
  if (!code) {
    operations[0] = &&divide, operations[1] = &&stop;
    return 0;
  }
  goto **code++;
divide:
  x /= d;
  goto **code++;
stop:
  return x;
}
TESTED long by_seven(void **code, long x) { return run(code, x, 7); }
TESTED long by_nine(void **code, long x) { return run(code, x, 9); }

int main(void) {
  run(0, 0, opaque(1));
  void *code[] = {operations[0], operations[0], operations[1]};
  EXPECT(by_seven(code, 490) == 10 && by_nine(code, 810) == 10);
}
