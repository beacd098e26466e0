// The x87 keeps extra bits until a value is spilled, so other spills would give other results.
// REQUIRES: x86_64
// RUN: %gcc -O2 -mfpmath=387 -fplugin-arg-superopt-only=regalloc %details %s -o %t | FileCheck %s
// RUN: %stock -O2 -mfpmath=387 %s -o %t.stock
// RUN: %run %t > %t.out && %run %t.stock | diff - %t.out
// CHECK: DECLINED: smooth: {{.*}}could be rounded otherwise
#include <stdio.h>

#define EACH(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7)
#define DECLARE(i) double hot##i = p[i], rare##i = p[i + 8];
#define HOT(i) hot##i = hot##i * 0.99 + v;
#define RARE(i) rare##i = rare##i * 0.97 + v;
#define PRINT(i) printf("%a %a\n", hot##i, rare##i);

volatile int sink;

__attribute__((noipa)) void smooth(const double *p, int n, int nests) {
  EACH(DECLARE)
  if (nests)
    for (int a = 0; a < n; a++)
      for (int b = 0; b < n; b++)
        for (int c = 0; c < n; c++)
          for (int d = 0; d < n; d++)
            for (int e = 0; e < n; e++)
              sink++;
  for (int i = 0; i < n; i++) {
    double v = p[i];
    EACH(HOT)
    if (__builtin_expect(v > 1000, 0)) {
      EACH(RARE)
    }
  }
  EACH(PRINT)
}

int main(void) {
  static double data[100];
  for (int i = 0; i < 100; i++)
    data[i] = 1.0 / (i + 3);
  smooth(data, 100, 0);
}
