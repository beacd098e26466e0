// The lowered _BitInt is an array that ivopts indexes in a way that SRA does not understand.
// REQUIRES: x86_64, gcc14+
// RUN: echo 'superopt-plan 1 function * { before tracer { dse sra dce } }' > %t.plan
// RUN: %gcc -Os -fplugin-arg-superopt-plan=%t.plan %dump -c %s -o %t.o | FileCheck %s
// CHECK: PLAN: step:

struct Wide {
  _BitInt(300) x;
  int k;
} kept[2];
_BitInt(200) total;

int step(int n) {
  struct Wide now = kept[0], odd = now;
  for (int i = 0; i < n; i++) {
    now.x = now.x * 3 + i;
    total += i;
    if (i & 1)
      odd = now;
  }
  kept[1] = odd;
  return now.x >> 3;
}
