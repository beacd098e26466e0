/* Looks for a key, which is at index 200 if IS_PRESENT. Define that, N and REPETITIONS first.
   hand tests for an exit after each block of 256. alt is a plain break. */
#include "kernel.h"

K int kernel_src(const int *a, int n, int key) {
  int any = 0;
  for (int i = 0; i < n; i++)
    if (a[i] == key)
      any = 1;
  return any;
}
K int kernel_hand(const int *a, int n, int key) {
  int any = 0, i = 0;
  for (; n - i >= 256 && !any; i += 256)
    for (int j = 0; j < 256; j++)
      any |= a[i + j] == key;
  if (!any)
    for (; i < n; i++)
      any |= a[i] == key;
  return any;
}
K int kernel_alt(const int *a, int n, int key) {
  for (int i = 0; i < n; i++)
    if (a[i] == key)
      return 1;
  return 0;
}

static int in[N + 64];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000;
  if (IS_PRESENT)
    in[200] = -5;
}
#define CALL(k) k(in, N, -5)
#define CHECKSUM(h) h
#define HAS_ALT
#include "timed.h"
