// Nests that are triangular, ragged, cut short, empty, or not a multiple of any tile.
// RUN: %gcc -O2 %s -o %t && %run %t
// RUN: %gcc -O3 %s -o %t && %run %t
#include "Inputs/trap.h"

#include <string.h>

enum { N = 131 };
static int m[N * N], x[N * N], y[N * N];
WITH_REFERENCE(void, triangle, (const int *restrict a, int *restrict o, int h, int w), {
  for (int j = 0; j < w; j++) {
    int s = 0;
    for (int i = j; i < h; i++)
      s += a[i * w + j];
    o[j] = s;
  }
})

WITH_REFERENCE(void, ragged, (const int *restrict a, int *restrict o, int h, int w), {
  for (int j = 0; j < w; j++) {
    int s = 0;
    for (int i = 0; i < h * (j % 5) / 4; i++)
      s += a[i * w + j];
    o[j] = s;
  }
})

WITH_REFERENCE(void, stopped, (const int *restrict a, int *restrict o, int h, int w), {
  for (int j = 0; j < w; j++)
    for (int i = 0; i < h; i++) {
      if (a[i * w + j] % 19 == 3)
        break;
      o[i * w + j] = 1;
    }
})

WITH_REFERENCE(void, plain, (const int *restrict a, int *restrict o, int h, int w), {
  for (int j = 0; j < w; j++) {
    int s = 7;
    for (int i = 0; i < h; i++)
      s += a[i * w + j];
    o[j] = s;
  }
})

WITH_REFERENCE(void, turn, (const int *restrict a, int *restrict o, int h, int w), {
  for (int i = 0; i < h; i++)
    for (int j = 0; j < w; j++)
      o[j * h + i] = a[i * w + j];
})

#define SAME(f)                                                                                    \
  memset(x, 85, sizeof x);                                                                         \
  memset(y, 85, sizeof y);                                                                         \
  f(h > 0 && w > 0 ? m : 0, w > 0 ? x : 0, h, w);                                                  \
  f##_reference(m, y, h, w);                                                                       \
  CHECK(!memcmp(x, y, sizeof x))

int main(void) {
  static const int size[] = {-1, 0, 1, 16, 33, N};
  for (int i = 0; i < N * N; i++)
    m[i] = i * 7919 % 1009;
  for (int a = 0; a < 6; a++)
    for (int b = 0; b < 6; b++) {
      int h = size[a], w = size[b];
      SAME(triangle);
      SAME(ragged);
      SAME(stopped);
      SAME(plain);
      SAME(turn);
    }
}
