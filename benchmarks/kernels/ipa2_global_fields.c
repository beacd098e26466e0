/* A global's fields are a stride and a mode. */
#include "kernel.h"

static struct { int channels, mode; } format;
K void open_stream(void) {
  format.channels = 2;
  format.mode = 3;
}
K int kernel_src(const int *a, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) {
    int v = a[i * format.channels];
    switch (format.mode) {
    case 0: s += v; break;
    case 1: s ^= v; break;
    case 2: s -= v >> 1; break;
    case 3: s += v >> 20; break;
    default: s |= v;
    }
  }
  return s;
}
K int kernel_hand(const int *a, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) {
    int v = a[i * 2];
    switch (3) {
    case 0: s += v; break;
    case 1: s ^= v; break;
    case 2: s -= v >> 1; break;
    case 3: s += v >> 20; break;
    default: s |= v;
    }
  }
  return s;
}

enum { N = 4000, REPETITIONS = 50000 };
static int in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
  open_stream();
}
#define CALL(k) k(in, N / 2)
#include "timed.h"
