// Equal floats need not be identical, a NaN never settles by comparison, and a clamp can be left
// again.
// RUN: %gcc -O2 %s -o %t && %run %t
// RUN: %gcc -O3 %s -o %t && %run %t
#include "Inputs/trap.h"

#include <string.h>

WITH_REFERENCE(void, flip, (float *o, int n, float g, float step, float lim), {
  float x = g;
  for (int i = 0; i < n; i++) {
    x *= step;
    o[i] = x;
  }
})

WITH_REFERENCE(void, ramp, (float *o, int n, float g, float step, float lim), {
  float x = g;
  for (int i = 0; i < n; i++) {
    x += step;
    if (x > lim)
      x = lim;
    o[i] = x;
  }
})

WITH_REFERENCE(void, until, (float *o, int n, float g, float step, float lim), {
  float x = g;
  for (int i = 0; i < n; i++) {
    if (!(x >= lim))
      x += step;
    o[i] = x;
  }
})

WITH_REFERENCE(void, feed, (float *o, int n, float g, float step, float lim), {
  float x = g;
  for (int i = 0; i < n; i++) {
    x += i < 40 ? 0.f : step;
    if (x < lim)
      x = lim;
    o[i] = x;
  }
})

REFERENCE void same(const float *a, const float *b, int n) {
  for (int i = 0; i < n; i++)
    CHECK(a[i] != a[i] ? b[i] != b[i] : !memcmp(a + i, b + i, sizeof *a));
}

#define SAME(f)                                                                                    \
  f(x, n, e[a], e[b], e[c]);                                                                       \
  f##_reference(y, n, e[a], e[b], e[c]);                                                           \
  same(x, y, n)

int main(void) {
  static const float e[] = {0.f,
                            -0.f,
                            1,
                            -1,
                            .25f,
                            70,
                            16777216.f,
                            __builtin_inff(),
                            -__builtin_inff(),
                            __builtin_nanf("")};
  static const int len[] = {0, 1, 70};
  float x[70], y[70];
  for (int a = 0; a < 10; a++)
    for (int b = 0; b < 10; b++)
      for (int c = 0; c < 10; c++)
        for (int l = 0; l < 3; l++) {
          int n = len[l];
          SAME(flip);
          SAME(ramp);
          SAME(until);
          SAME(feed);
        }
}
