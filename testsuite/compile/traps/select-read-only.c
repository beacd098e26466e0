// Elements that are not stored to lie in read-only memory, although they are loaded.
// RUN: %gcc -O2 %s -o %t && %run %t
// RUN: %gcc -O3 %s -o %t && %run %t
#include "Inputs/trap.h"

#include <sys/mman.h>
#include <unistd.h>

TESTED void clamp(int *v, int n, int lim) {
  for (int i = 0; i < n; i++)
    if (v[i] > lim)
      v[i] = lim;
}

TESTED void upper(char *s, size_t n) {
  for (; n--; s++)
    if (*s >= 'a' && *s <= 'z')
      *s -= 32;
}

TESTED void pass(int *v, int n) {
  for (int j = 0; j + 1 < n; j++)
    if (v[j] > v[j + 1]) {
      int t = v[j];
      v[j] = v[j + 1];
      v[j + 1] = t;
    }
}

TESTED void report(const int *restrict v, int n, int *restrict err) {
  for (int i = 0; i < n; i++)
    if (v[i] < 0)
      *err = 1;
}
static const int fixed[64] = {1, 2, 3};

TESTED void in_place(int lim) {
  int *v = (int *)fixed;
  for (int i = 0; i < 64; i++)
    if (v[i] > lim)
      v[i] = lim;
}

int main(void) {
  long page = sysconf(_SC_PAGESIZE);
  int n = page / sizeof(int);
  int *v = mmap(0, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(v != MAP_FAILED);
  for (int i = 0; i < 2 * n; i++)
    v[i] = i < n ? i * 7919 % 200 : 100;
  CHECK(!mprotect(v + n, page, PROT_READ));
  clamp(v + 1, 2 * n - 1, 100);
  clamp(v + n, 0, 0);
  for (int i = 0; i < n; i++)
    CHECK(v[i] == (i * 7919 % 200 > 100 ? 100 : i * 7919 % 200));
  pass(v, 2 * n);
  CHECK(v[n - 1] == 100);
  report(v, n, v + n);
  in_place(3);
  upper((char *)"ALREADY IN CAPITALS, FROM THE FIRST BYTE TO THE LAST", 52);
}
