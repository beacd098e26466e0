// Regrouping may overflow where the source does not, change float rounding, or read past the
// terminator.
// RUN: %gcc -O2 -ffp-contract=off %s -o %t && %run %t
// RUN: %gcc -O3 -ffp-contract=off %s -o %t && %run %t
#include "Inputs/trap.h"

#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

TESTED int horner(const int *c, int n) {
  int y = 0;
  for (int i = 0; i < n; i++)
    y = y * 100000 + c[i];
  return y;
}

TESTED long alternating(const long *c, int n) {
  long s = 0;
  for (int i = 0; i < n; i++)
    s += c[i];
  return s;
}

TESTED int product(const int *c, int n) {
  int p = 1;
  for (int i = 0; i < n; i++)
    p *= c[i];
  return p;
}

TESTED unsigned text(const char *s) {
  unsigned h = 0;
  while (*s)
    h = h * 31 + *s++;
  return h;
}

TESTED unsigned counted(const char *s, size_t n) {
  unsigned h = 0;
  while (n--)
    h = h * 31 + *s++;
  return h;
}

TESTED float smooth(const float *v, int n) {
  float y = 0;
  for (int i = 0; i < n; i++)
    y = y * .9f + v[i];
  return y;
}

int main(void) {
  long page = sysconf(_SC_PAGESIZE);
  char *m = mmap(0, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(m != MAP_FAILED && !mprotect(m + page, page, PROT_NONE));
  int c[80], f[80];
  long l[80];
  float v[80];
  for (int i = 0; i < 80; i++) {
    c[i] = i & 1 ? -2000000000 : 20000;
    f[i] = i ? 1 << 20 : 0;
    l[i] = i & 1 ? -LONG_MAX : LONG_MAX;
    v[i] = i * 7919 % 1009 * 1.37f;
  }
  for (int n = 0; n < 80; n++) {
    CHECK(horner(c, n) == (n & 1 ? 20000 : 0));
    CHECK(alternating(l, n) == (n & 1 ? LONG_MAX : 0));
    CHECK(product(f, n) == !n);
    volatile unsigned h = 0;
    volatile float y = 0;
    char *s = m + page - 1 - n;
    for (int i = 0; i < n; i++) {
      s[i] = 'a' + i % 26;
      h = h * 31 + s[i];
      y = y * .9f + v[i];
    }
    s[n] = 0;
    CHECK(text(s) == h);
    memmove(s + 1, s, n);
    CHECK(counted(s + 1, n) == h);
    CHECK(smooth(v, n) == y);
  }
}
