// The instructions use each half of a wide value alone, but its debug location names the pair.
// REQUIRES: x86_64, gcc12
// RUN: %gcc -Os -g -fcompare-debug -fplugin-arg-superopt-only=compact -c %s -o %t.o
// RUN: %gcc -Os -g -fplugin-arg-superopt-only=compact %dump -fdump-rtl-pro_and_epilogue=%t.rtl -c %s -o %t.o | FileCheck %s
// RUN: not grep -E 'var_location:TI wide .reg[/a-z]*:TI [0-9]+ (bx|bp|r15) ' %t.rtl
// CHECK: COMPACT: mix: {{.*}}other saved registers

long step(long);
void use(__int128);

#define ROUND *p = step(*q), *q = step(*p)
void mix(long *p, long *q) {
  __int128 wide = (__int128)step(0) * step(1);
  ROUND, ROUND, ROUND, ROUND;
  use(wide);
}
