// `restrict` holds within one call, so a call may read what the last one stored.
// REQUIRES: aarch64
// RUN: %gcc -O2 -mcpu=cortex-a53 -fplugin-arg-superopt-only=schedule %dump %s -o %t | FileCheck %s
// RUN: %run %t
static inline void step(unsigned *restrict out, const unsigned *restrict in, unsigned k) {
  const unsigned x = *in;
  *out = ((x * x + k) * x + k) * x + 1;
}

__attribute__((noipa)) void each(unsigned *out, const unsigned *in, long n, unsigned k) {
  for (long i = 0; i < n; i++)
    step(out + i, in + i, k);
}

static inline void all(unsigned *restrict out, const unsigned *restrict in, long n, unsigned k) {
  for (long i = 0; i < n; i++) {
    const unsigned x = in[i];
    out[i] = ((x * x + k) * x + k) * x + 1;
  }
}

// Here one call holds the whole loop.
// CHECK: SCHEDULE: whole: {{.*}} software-pipelined
__attribute__((noipa)) void whole(unsigned *out, const unsigned *in, long n, unsigned k) {
  all(out, in, n, k);
}

int main(void) {
  static unsigned a[101];
  each(a + 1, a, 100, 3);
  for (volatile int i = 0; i < 100; i++) {
    unsigned next;
    step(&next, &a[i], 3);
    if (a[i + 1] != next)
      return 1;
  }
}
