/* Keeps the elements below LIMIT, through restricted pointers. Define that, N and REPETITIONS
   first. hand selects the address, which is always legal. alt always stores, which is not. */
#include "kernel.h"

K int kernel_src(const int *R a, int *R o, int n, int t) {
  int k = 0;
  for (int i = 0; i < n; i++)
    if (a[i] < t)
      o[k++] = a[i];
  return k;
}
K int kernel_hand(const int *R a, int *R o, int n, int t) {
  int k = 0, dummy;
  for (int i = 0; i < n; i++) {
    int v = a[i], c = v < t;
    *SEL(c, o + k, &dummy) = v;
    k += c;
  }
  return k;
}
K int kernel_alt(const int *R a, int *R o, int n, int t) {
  int k = 0;
  for (int i = 0; i < n; i++) {
    o[k] = a[i];
    k += a[i] < t;
  }
  return k;
}

static int in[N], out[N + 1];
static int kept;
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000;
}
#define CALL(k) (kept = k(in, out, N, LIMIT))
#define CHECKSUM(h) mix(h, out, kept * sizeof *out)
#define HAS_ALT
#include "timed.h"
