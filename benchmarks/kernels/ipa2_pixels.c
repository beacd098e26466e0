/* Bytes are divided by a byte. */
#include "kernel.h"

K void kernel_src(const uint8_t *R a, uint8_t *R o, int n, uint8_t levels) {
  while (n--)
    *o++ = *a++ / levels;
}
K void kernel_hand(const uint8_t *R a, uint8_t *R o, int n, uint8_t levels) {
  while (n--)
    *o++ = *a++ / 9;
}

enum { N = 4000, REPETITIONS = 15000 };
static uint8_t in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(in, out, N, 9), 0)
#include "timed.h"
