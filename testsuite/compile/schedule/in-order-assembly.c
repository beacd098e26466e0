// Assembly may define a symbol, which an unrolled or pipelined loop would define again.
// REQUIRES: aarch64
// RUN: %gcc -O2 -mcpu=cortex-a53 -fplugin-arg-superopt-only=schedule -c %s -o %t.o
typedef unsigned long u64;

u64 probed(const u64 *a, const unsigned *b, const unsigned char *c, int n, u64 k, u64 x) {
  for (int i = 0; i < n; i++) {
    u64 swapped;
    asm("probe: rev %0, %1" : "=r"(swapped) : "r"(a[i]));
    x += (swapped * b[i] * k >> 7) * c[i];
  }
  return x;
}
