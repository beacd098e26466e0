// A signed operation rules out overflow only on the paths that execute it.
// RUN: %gcc -O2 %s -o %t && %run %t
// RUN: %gcc -O3 %s -o %t && %run %t
#include "Inputs/trap.h"

#include <limits.h>
#include <setjmp.h>

TESTED int add_later(int x, int go) {
  int top = x == INT_MAX;
  if (go)
    return (x + 1) ^ top;
  return top + 4;
}

TESTED int mul_earlier(int x, int go, int *o) {
  if (go)
    *o = x * 4096;
  return x > (1 << 20);
}

TESTED int neg_arm(int x, int go) {
  int y = go ? -x : x;
  return (y == INT_MIN) + 2 * ((int)(0u - (unsigned)x) < 0 && x < 0);
}

TESTED int in_loop(int x, int n, int *o) {
  for (int i = 0; i < n; i++)
    o[i] = x + 0x7ffffff0 + i;
  return x > 100;
}
static jmp_buf out;
static int seen;

TESTED void leave_if(int c) {
  seen = c;
  if (c)
    longjmp(out, 1);
}

TESTED int after_call(int x) {
  leave_if(x > INT_MAX - 8);
  return x + 8;
}

int main(void) {
  int o[2] = {0, 0};
  CHECK(add_later(INT_MAX, 0) == 5);
  CHECK(add_later(6, 1) == 7);
  CHECK(add_later(6, 0) == 4);
  CHECK(mul_earlier(1 << 25, 0, o) == 1);
  CHECK(mul_earlier(3, 1, o) == 0 && o[0] == 12288);
  CHECK(neg_arm(INT_MIN, 0) == 3);
  CHECK(neg_arm(-5, 1) == 0);
  CHECK(in_loop(1000, 0, o) == 1);
  CHECK(in_loop(3, 2, o) == 0 && o[1] == 0x7ffffff4);
  CHECK(after_call(1) == 9);
  if (!setjmp(out)) {
    after_call(INT_MAX);
    abort();
  }
  CHECK(seen == 1);
}
