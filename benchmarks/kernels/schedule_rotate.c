/* Rotate and exclusive or. */
#include "kernel.h"

K uint32_t kernel_src(const uint32_t *p, size_t n) {
  uint32_t h = 0;
  for (size_t i = 0; i < n; i++)
    h = (h << 5 | h >> 27) ^ p[i];
  return h;
}
K uint32_t kernel_hand(const uint32_t *p, size_t n) {
#define ROTATE(x, k) ((x) << (k) | (x) >> (32 - (k)))
  uint32_t h = 0;
  for (; n >= 4; n -= 4, p += 4) {
    uint32_t t = ROTATE(p[0], 15) ^ ROTATE(p[1], 10) ^ ROTATE(p[2], 5) ^ p[3];
    __asm__("" : "+r"(t));
    h = ROTATE(h, 20) ^ t;
  }
  while (n--)
    h = ROTATE(h, 5) ^ *p++;
  return h;
}

#ifndef N
#define N 4000
#endif
enum { REPETITIONS = 12000 * 4000 / N };
static uint32_t in[N], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in, N)
#include "timed.h"
