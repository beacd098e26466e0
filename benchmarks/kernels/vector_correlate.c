/* The best match of 32 samples among many lags, with the sum written out. */
#include "kernel.h"

#define T(k) (int64_t) x[k] * y[lag + k]
#define T8(k) T(k) + T(k + 1) + T(k + 2) + T(k + 3) + T(k + 4) + T(k + 5) + T(k + 6) + T(k + 7)
K int64_t kernel_src(const int16_t *x, const int16_t *y, int lags) {
  int64_t best = 0;
  for (int lag = 0; lag < lags; lag++) {
    int64_t sum = T8(0) + T8(8) + T8(16) + T8(24);
    best = sum > best ? sum : best;
  }
  return best;
}
K int64_t kernel_hand(const int16_t *x, const int16_t *y, int lags) {
  int64_t best = 0;
  for (int lag = 0; lag < lags; lag++) {
    int64_t sum = 0;
    for (int k = 0; k < 32; k++)
      sum += T(k);
    best = sum > best ? sum : best;
  }
  return best;
}

enum { LAGS = 400, REPETITIONS = 20000 };
static int16_t out[LAGS + 64];
static void set_up(void) {
  for (int i = 0; i < LAGS + 64; i++)
    out[i] = rnd();
}
#define CALL(k) k(out, out + 32, LAGS)
#include "timed.h"
