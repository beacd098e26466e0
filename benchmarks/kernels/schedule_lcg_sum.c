/* The values of a 64-bit congruential generator are summed. */
#include "kernel.h"

K uint64_t kernel_src(int n, uint64_t s) {
  uint64_t sum = 0;
  for (int i = 0; i < n; i++) {
    s = s * 6364136223846793005 + 1442695040888963407;
    sum += s >> 33;
  }
  return sum;
}
K uint64_t kernel_hand(int n, uint64_t s) {
  const uint64_t a = 6364136223846793005, c = 1442695040888963407, a2 = a * a, c2 = c * a + c;
  uint64_t sum = 0;
  for (; n >= 4; n -= 4) {
    const uint64_t v[] = {s * a + c, s * a2 + c2, s * (a2 * a) + (c2 * a + c),
                     s * (a2 * a2) + (c2 * a2 + c2)};
    for (int j = 0; j < 4; j++)
      sum += v[j] >> 33;
    s = v[3];
  }
  while (n--) {
    s = s * a + c;
    sum += s >> 33;
  }
  return sum;
}

#ifndef N
#define N 4000
#endif
enum { REPETITIONS = 12000 * 4000 / N };
static unsigned out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    out[i] = 0;
}
#define CALL(k) k(N, r)
#include "timed.h"
