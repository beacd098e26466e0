// Each step of a chain is rewritten, though the chain is longer than what one question holds and is
// cut at values that have a range.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=peephole %dump %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=DECLINED < %t.dump
// RUN: %run %t

#define STEP y = *a++, x = (x & y) + (x & ~y) + (y >> 3);
#define FOUR(steps) steps steps steps steps

// CHECK-COUNT-60: REWRITE: chain:
__attribute__((noipa)) unsigned chain(const unsigned *a, unsigned x) {
  unsigned y;
  FOUR(FOUR(FOUR(STEP)))
  return x;
}

int main(void) {
  unsigned a[64], expected = 7;
  for (unsigned i = 0; i < 64; i++) {
    a[i] = i * 0x9e3779b9u;
    expected += a[i] >> 3;
  }
  return chain(a, 7) != expected;
}
