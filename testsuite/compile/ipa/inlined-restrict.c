// `restrict` holds within one call, so an earlier call may have stored to what a later one reads.
// GCC's own motion of invariants assumes otherwise.
// RUN: %gcc -O2 -fno-tree-loop-im -fplugin-arg-superopt-only=ipa %s -o %t
// RUN: %run %t
#include "Inputs/check.h"

struct setting {
  int divisor;
};

static inline int step(int *restrict out, const struct setting *restrict in, int stores, int x) {
  if (stores) {
    *out = 3;
    return 0;
  }
  return x / in->divisor;
}

int stores[40] = {0, 1};

__attribute__((noinline)) int total(int *out, const struct setting *in, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += step(out, in, stores[i], 21 * i);
  return sum;
}

TESTED int versioned(void) {
  struct setting local = {7};
  return total(&local.divisor, &local, 40);
}

struct setting global = {7};

TESTED int guarded(int *out, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += step(out, &global, stores[i], 21 * i);
  return sum;
}

int main(void) {
  EXPECT(versioned() == 5453);
  EXPECT(guarded(&global.divisor, 40) == 5453);
}
