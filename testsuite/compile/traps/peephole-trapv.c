// An overflowing signed operation must still trap, and a guarded one must not.
// RUN: %gcc -O2 -ftrapv %s -o %t && %run %t
// RUN: %gcc -O3 -ftrapv %s -o %t && %run %t
#include "Inputs/trap.h"

#include <limits.h>
#include <setjmp.h>
#include <signal.h>

static sigjmp_buf env;
static volatile int sink;

static void caught(int sig) {
  (void)sig;
  siglongjmp(env, 1);
}

TESTED int add(int a, int b) { return a + b; }

TESTED int positive_sum(int a, int b) {
  if (a > 0 && b > 0) {
    int s = a + b;
    return s > 0 ? s : -s;
  }
  return 0;
}

TESTED int product(int a, int b) { return a * b; }

TESTED int guarded(int a) { return a < INT_MAX ? a + 1 : a; }

TESTED int total(const int *v, int n) {
  int s = 0;
  for (int i = 0; i < n; i++)
    s += v[i];
  return s;
}

#define TRAPS(e)                                                                                   \
  ({                                                                                               \
    volatile int t_ = 1;                                                                           \
    if (!sigsetjmp(env, 1)) {                                                                      \
      sink = (e);                                                                                  \
      t_ = 0;                                                                                      \
    }                                                                                              \
    t_;                                                                                            \
  })

int main(void) {
  static int calm[64], wild[64];
  for (int i = 0; i < 64; i++)
    calm[i] = i & 1 ? -INT_MAX : INT_MAX;
  wild[0] = wild[1] = INT_MAX;
  wild[4] = wild[5] = -INT_MAX;
  signal(SIGABRT, caught);
  signal(SIGILL, caught);
  signal(SIGTRAP, caught);
  int quiet =
      TRAPS(add(1, 2)) + TRAPS(guarded(INT_MAX)) + TRAPS(total(calm, 64)) + TRAPS(total(wild, 0));
  int loud = 4;
#ifndef __SANITIZE_ADDRESS__
  /* The overflow sanitizer replaces the trap with its own report. */
  loud = TRAPS(add(INT_MAX, 1)) + TRAPS(positive_sum(INT_MAX, 2)) +
         TRAPS(product(1 << 16, 1 << 15)) + TRAPS(total(wild, 64));
#endif
  signal(SIGABRT, SIG_DFL);
  CHECK(quiet == 0);
  CHECK(loud == 4);
}
