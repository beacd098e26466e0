// Column-order nests whose dependences forbid interchange and rectangular tiling.
// RUN: %gcc -O2 %s -o %t && %run %t
// RUN: %gcc -O3 %s -o %t && %run %t
#include "Inputs/trap.h"

#include <string.h>

enum { N = 150 };
static unsigned x[N][N], y[N][N];
WITH_REFERENCE(void, skew, (void *restrict p, int n), {
  unsigned(*m)[N] = p;
  for (int j = 1; j < n; j++)
    for (int i = 0; i < n - 1; i++)
      m[i][j] += m[i + 1][j - 1] * 3;
})

WITH_REFERENCE(void, spill, (void *restrict p, int n), {
  unsigned *m = p;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      m[i * (n / 2) + j] = m[i * (n / 2) + j] * 5 + i;
})

WITH_REFERENCE(void, carry, (void *restrict p, int n), {
  unsigned(*m)[N] = p;
  unsigned t = 1;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      t += m[i][j];
      m[i][j] = t;
    }
})

WITH_REFERENCE(void, mirror, (void *restrict p, int n), {
  unsigned(*m)[N] = p;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      m[i][j] = m[j][i] + 1;
})

WITH_REFERENCE(void, diagonal, (void *restrict p, int n), {
  unsigned(*m)[N] = p;
  for (int j = 0; j < n / 2; j++)
    for (int i = 1; i < n / 2; i++)
      m[0][i + j] = m[i][j];
})

WITH_REFERENCE(void, argmax, (void *restrict p, int n), {
  unsigned(*m)[N] = p;
  unsigned best = 0, at = 0;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      if (m[i][j] % 97 > best) {
        best = m[i][j] % 97;
        at = i * N + j;
      }
  m[0][0] = at;
})

#define SAME(f)                                                                                    \
  for (int i = 0; i < N * N; i++)                                                                  \
    x[i / N][i % N] = y[i / N][i % N] = i * 2654435761u >> 9;                                      \
  f(x, size[s]);                                                                                   \
  f##_reference(y, size[s]);                                                                       \
  CHECK(!memcmp(x, y, sizeof x))

int main(void) {
  static const int size[] = {0, 1, 2, 33, N};
  for (int s = 0; s < 5; s++) {
    SAME(skew);
    SAME(spill);
    SAME(carry);
    SAME(mirror);
    SAME(diagonal);
    SAME(argmax);
  }
}
