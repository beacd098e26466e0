// GCC 12.2 splits off both loops and merges them, keeping the ranges of the first (PR113907).
// RUN: %gcc -O2 %s -o %t && %run %t
#include "Inputs/twin.h"

static volatile unsigned count, seen;

TESTED void show(unsigned x) { seen = x; }

#define HALVE(name, limit)                                                                         \
  void name(unsigned n) {                                                                          \
    if (n > limit)                                                                                 \
      return;                                                                                      \
    unsigned k = n / 2;                                                                            \
    do {                                                                                           \
      count += k & k >> 3 & 1;                                                                     \
      show(k), show(1), show(2), show(3), show(4);                                                 \
      k /= 2;                                                                                      \
    } while (k > 1);                                                                               \
  }
HALVE(small, 16)
HALVE(large, 1000)

void both(unsigned n) { small(n), large(n + 1); }
void both_again(unsigned n) { small(n + 3), large(n); }

int main(void) {
  seen = 50;
  both(seen);
  CHECK(count == 1);
}
