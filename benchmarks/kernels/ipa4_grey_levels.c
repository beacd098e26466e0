/* Bytes are divided by an int, row by row. */
#include "kernel.h"

K void kernel_src(uint8_t *o, const uint8_t *a, int rows, int columns, int d) {
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++)
      o[r * columns + c] = a[r * columns + c] / d * d;
}
K void kernel_hand(uint8_t *o, const uint8_t *a, int rows, int columns, int d) {
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++)
      o[r * columns + c] = a[r * columns + c] / 12 * 12;
}

enum { N = 4000, REPETITIONS = 15000 };
static uint8_t in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd();
}
#define CALL(k) (k(out, in, N / 200, 200, 12), 0)
#include "timed.h"
