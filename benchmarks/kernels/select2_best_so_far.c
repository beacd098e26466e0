/* Running maxima in memory, with the row that set each. */
#include "kernel.h"

K void kernel_src(const float *row, float *best, int *where, int n, int id) {
  for (int i = 0; i < n; i++)
    if (row[i] > best[i]) {
      best[i] = row[i];
      where[i] = id;
    }
}
K void kernel_hand(const float *row, float *best, int *where, int n, int id) {
  float none;
  int nowhere;
  for (int i = 0; i < n; i++) {
    int c = row[i] > best[i];
    *SEL(c, best + i, &none) = row[i];
    *SEL(c, where + i, &nowhere) = id;
  }
}

enum { N = 1 << 17, REPETITIONS = 400 };
static float in[N], out[N];
static float row[N];
static int where[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd(), row[i] = rnd();
}
#define CALL(k) (memcpy(out, in, sizeof in), k(row, out, where, N, 7), where[9])
#include "timed.h"
