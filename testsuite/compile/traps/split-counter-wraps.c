// Counters that only seem monotone: they wrap, are narrowed, or take a signed step.
// RUN: %gcc -O2 %s -o %t && %run %t
// RUN: %gcc -O3 %s -o %t && %run %t
#include "Inputs/trap.h"

WITH_REFERENCE(unsigned, rising, (const unsigned char *d, int n, unsigned start, unsigned mark), {
  unsigned p = start;
  unsigned s = 0;
  for (int i = 0; i < n; i++) {
    p += d[i];
    s = s * 3 + (p >= mark);
  }
  return s;
})

WITH_REFERENCE(unsigned, narrow, (const unsigned char *d, int n, unsigned start, unsigned mark), {
  short p = (short)start;
  unsigned s = 0;
  for (int i = 0; i < n; i++) {
    p += d[i];
    s = s * 3 + (p >= (short)mark);
  }
  return s;
})

WITH_REFERENCE(unsigned, stepped, (const unsigned char *d, int n, unsigned start, unsigned mark), {
  long p = start;
  unsigned s = 0;
  for (int i = 0; i < n; i++) {
    p += (signed char)d[i];
    s = s * 3 + (p >= (long)mark);
  }
  return s;
})

WITH_REFERENCE(unsigned, indexed, (const unsigned char *d, int n, unsigned start, unsigned mark), {
  unsigned s = 0;
  for (unsigned i = start; i != start + n; i++) {
    if (i < mark)
      s += i;
    else
      s ^= i >> 1;
  }
  return s;
})

WITH_REFERENCE(unsigned, capped, (const unsigned char *d, int n, unsigned start, unsigned mark), {
  unsigned char c = start;
  unsigned s = 0;
  for (int i = 0; i < n; i++) {
    c += d[i];
    if (c > 200)
      c = 200;
    s += c ^ mark;
  }
  return s;
})

#define SAME(f) CHECK(f(d, len[l], edge[a], edge[b]) == f##_reference(d, len[l], edge[a], edge[b]))

int main(void) {
  static const unsigned edge[] = {0, 1, 200, 32000, 0x7ffffff0, 0xffffe000, 0xffffffc0, 0xffffffff};
  static const int len[] = {0, 1, 2, 65, 400};
  unsigned char d[400];
  for (int i = 0; i < 400; i++)
    d[i] = i < 100 ? i % 50 : i * 37;
  for (int a = 0; a < 8; a++)
    for (int b = 0; b < 8; b++)
      for (int l = 0; l < 5; l++) {
        SAME(rising);
        SAME(narrow);
        SAME(stepped);
        SAME(indexed);
        SAME(capped);
      }
}
