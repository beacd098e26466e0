/* A set of classes seen fills up (at 1%), beside a sum. */
#include "kernel.h"

K unsigned kernel_src(const uint8_t *p, const uint8_t *end) {
  unsigned seen = 0, sum = 0;
  for (; p != end; p++) {
    if (seen != 255)
      seen |= 1u << (*p & 7);
    sum += *p;
  }
  return sum + seen;
}
K unsigned kernel_hand(const uint8_t *p, const uint8_t *end) {
  unsigned seen = 0, sum = 0;
  for (; p != end && seen != 255; p++) {
    seen |= 1u << (*p & 7);
    sum += *p;
  }
  for (; p != end; p++)
    sum += *p;
  return sum + seen;
}

enum { N = 4000, REPETITIONS = 120000 };
static uint8_t in[N], out[1];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) k(in, in + N)
#include "timed.h"
