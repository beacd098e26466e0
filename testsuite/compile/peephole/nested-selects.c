// GCC makes a select of each product. Once `t` has one use left, it would expand the first select
// within the second, and so as a jump.
// RUN: %gcc -O2 %dump -S %s -o %t.s | FileCheck --check-prefix=DUMP %s
// RUN: FileCheck %s < %t.s
// RUN: %gcc -Os -g -fcompare-debug -S %s -o - | FileCheck %s
// DUMP: REWRITE: masked
// CHECK-NOT: {{^[[:space:]]+(j[a-ln-z]|b\.?(eq|ne|cc|cs|lo|hi|ls|lt|le|gt|ge|vs|vc|mi|pl)|cbn?z|tbn?z)}}
unsigned masked(unsigned b, unsigned c, const unsigned *e) {
  unsigned t = (b < c) * (e[0] * e[1] + e[2]);
  return (e[3] < c) * (t + b) + (t * (t + 1) & 1);
}
