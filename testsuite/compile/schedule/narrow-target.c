// A remainder of 64 bits would call the run-time library, which a freestanding program may lack.
// REQUIRES: x86_64
// RUN: %gcc -O2 -m32 -fplugin-arg-superopt-only=schedule %details -S %s -o %t.s | FileCheck %s
// RUN: not grep moddi3 %t.s

// CHECK: DECLINED: hash: {{.*}} no remainder of 64 bits
unsigned hash(const unsigned char *p, int n) {
  unsigned h = 0;
  for (int i = 0; i < n; i++)
    h = (h * 31 + p[i]) % 1000003;
  return h;
}
