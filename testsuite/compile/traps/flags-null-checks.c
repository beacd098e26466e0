// A pointer may be null though it is the address of something, or was made by arithmetic.
// RUN: %gcc -O2 -fno-delete-null-pointer-checks %s -o %t && %run %t
// RUN: %gcc -O3 -fno-delete-null-pointer-checks %s -o %t && %run %t
#include "Inputs/trap.h"

extern int absent __attribute__((weak));

TESTED unsigned moved(const char *p, unsigned m) {
  const unsigned is_set = p != 0 && (unsigned long)(p - 4) != 0;
  return (is_set & m) + (is_set & ~m);
}

static __attribute__((noinline)) int count_set(const int *p, int n) {
  int count = 0;
  for (int i = 0; i < n; i++)
    if (p)
      count += i;
  return count;
}

TESTED int through_weak(int n) { return count_set(&absent, n); }

int main(void) {
  char *volatile past_null = (char *)4;
  CHECK(moved(past_null, 3) == 0);
  CHECK(through_weak(100) == 0);
}
