// The modulo scheduler is on or off for a whole function. It must not reach a declined loop.
// REQUIRES: aarch64
// RUN: %gcc -O2 -mcpu=cortex-a53 -fplugin-arg-superopt-only=schedule %dump -S %s -o %t.s > %t.dump
// RUN: FileCheck %s < %t.dump && not grep 'both: .*software-pipelined' %t.dump
typedef unsigned long u64;
#define PARAMETERS const u64 *a, const unsigned *b, const unsigned char *c, int n, u64 k, u64 x

// CHECK: SCHEDULE: alone: {{.*}} software-pipelined
u64 alone(PARAMETERS) {
  for (int i = 0; i < n; i++)
    x += (a[i] * b[i] * k >> 7) * c[i];
  return x;
}

// CHECK: SCHEDULE: both: {{.*}} list-scheduled
u64 both(PARAMETERS, const volatile unsigned *port) {
  for (int i = 0; i < n; i++)
    x += (a[i] * b[i] * k >> 7) * c[i];
  u64 left = n;
  if (!left)
    return x;
  do {
    x += (*port * k >> 9) * k;
    port += 1;
    asm("" : "+r"(port));
  } while (--left);
  return x;
}
