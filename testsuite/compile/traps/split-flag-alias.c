// The output may overlap the flag, at either end of the range and by a single byte.
// RUN: %gcc -O2 %s -o %t && %run %t
// RUN: %gcc -O3 %s -o %t && %run %t
#include "Inputs/trap.h"

#include <string.h>

WITH_REFERENCE(void, words, (int *ready, int *o, int n, int step, int *restrict inits), {
  for (int i = 0; i < n; i++) {
    if (!*ready) {
      *ready = 1;
      ++*inits;
    }
    o[i * step] = 0;
  }
})

WITH_REFERENCE(int, bytes, (unsigned *hold, unsigned char *o, size_t n, int c), {
  while (n--) {
    if (*hold == 0) {
      *hold = 0x01000000;
      c++;
    }
    *o++ = 0;
  }
  return c + (*hold != 0) * 100;
})

int main(void) {
  static const int len[] = {0, 1, 2, 70, 129};
  for (int l = 0; l < 5; l++)
    for (int f = 0; f < 400; f++)
      for (int step = -1; step <= 2; step++) {
        int a[400], b[400], x = 0, y = 0;
        for (int i = 0; i < 400; i++)
          a[i] = b[i] = i != f;
        words(a + f, a + 135, len[l], step, &x);
        words_reference(b + f, b + 135, len[l], step, &y);
        CHECK(x == y && !memcmp(a, b, sizeof a));
      }
  for (int l = 0; l < 5; l++)
    for (int off = 0; off < 180; off++) {
      unsigned a[80] = {0}, b[80] = {0};
      CHECK(bytes(a + 40, (unsigned char *)a + off, len[l], 0) ==
            bytes_reference(b + 40, (unsigned char *)b + off, len[l], 0));
      CHECK(!memcmp(a, b, sizeof a));
    }
}
