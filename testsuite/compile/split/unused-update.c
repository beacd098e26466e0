// GCC drops the guard and merges the two sums. The update then overflows in a valid program, in an
// iteration that exits before the source makes it.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %s -o %t && %run %t
#include <limits.h>

#define CLIMB(name, test)                                                                          \
  __attribute__((noipa)) int name(const unsigned *a, const int *more, int x) {                     \
    int sum = 0;                                                                                   \
    for (int i = 0;; i++) {                                                                        \
      unsigned room = a[i];                                                                        \
      if (x == INT_MAX)                                                                            \
        sum += 3;                                                                                  \
      else                                                                                         \
        sum ^= i * more[i] / 5;                                                                    \
      if (test)                                                                                    \
        sum += 100;                                                                                \
      if (!more[i])                                                                                \
        return sum;                                                                                \
      x += 7;                                                                                      \
    }                                                                                              \
  }

CLIMB(above, room != 0 && room > (unsigned)(x + 7))
CLIMB(below, room != UINT_MAX && room < (unsigned)(x + 7))

int main(void) {
  unsigned least[41], most[41];
  int more[41];
  for (int i = 0; i < 41; i++) {
    least[i] = 0;
    most[i] = UINT_MAX;
    more[i] = i < 40;
  }
  return above(least, more, INT_MAX - 280) != 3 || below(most, more, INT_MAX - 280) != 3;
}
