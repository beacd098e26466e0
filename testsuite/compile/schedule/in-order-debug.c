// GCC's own -fmodulo-sched fails -fcompare-debug on this loop.
// REQUIRES: aarch64
// RUN: %gcc -O3 -mcpu=cortex-a53 -fwrapv -g -fcompare-debug -fplugin-arg-superopt-only=schedule \
// RUN:   %dump -S %s -o %t.s | FileCheck %s

// CHECK: SCHEDULE: both_ends: {{.*}} software-pipelined
unsigned long both_ends(const unsigned char *text, int n, unsigned long x) {
  unsigned long k = x >> 3, a = 1;
  unsigned char b = x;
  for (int j = 2147483647 - n, i = 0; j < 2147483647; j++, i++) {
    a = a * (k | 1) + text[i] * 77;
    b = b + text[n - 1 - i];
  }
  return a * 5 + b * 7ul;
}
