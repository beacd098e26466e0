// GCC 12's overlap test compares offsets, and so misses that `p` leads to the element before `y`.
// REQUIRES: x86_64, native
// RUN: %gcc -O2 -fplugin-arg-superopt-only=vector %s -o %t
// RUN: %run %t
#include <asm/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#define FOR(i, n) for (int i = 0; i < (n); i++)

__attribute__((noipa)) void count(int *y, const __seg_gs int *p, int m, int n) {
  FOR(j, m) FOR(i, n) y[j * n + i] = p[j * n + i] + 1;
}

int a[66];

int main(void) {
  if (syscall(SYS_arch_prctl, ARCH_SET_GS, a) != 0)
    return 0;
  count(a + 2, (const __seg_gs int *)sizeof(int), 1, 64);
  return a[65] != 64;
}
