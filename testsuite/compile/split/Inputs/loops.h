// LOOP(name, { body }) defines a function twice, once unoptimized. main() calls each pair on the
// same lengths, bounds p and q, and data, and compares the results and the output.
#include "../../traps/Inputs/trap.h"

#include <stdint.h>
#include <string.h>

typedef long loop(const int *, int *, int, int, int);
static loop *pairs[32][2];
static int pair_count;

#define LOOP(name, ...)                                                                            \
  WITH_REFERENCE(long, name, (const int *restrict a, int *o, int n, int p, int q), __VA_ARGS__)    \
  __attribute__((constructor)) static void add_##name(void) {                                      \
    pairs[pair_count][0] = name;                                                                   \
    pairs[pair_count++][1] = name##_reference;                                                     \
  }

#define EACH(index, array) for (unsigned index = 0; index < sizeof array / sizeof *array; index++)

__attribute__((optimize("O0"))) int main(void) {
  enum { MARGIN = 320, SIZE = 600 + 2 * MARGIN };
  static const int lengths[] = {0, 1, 15, 17, 100, 257, 600};
  static const int bounds[] = {-70, 0, 1, 33, 99, 300};
  static const int events[] = {0, 40, 256, 599};
  static int a[SIZE], o[2][SIZE];
  EACH(e, events) {
    // The data is 0 to 99, but for -1 at the event and -2 some way after it.
    for (int i = 0; i < SIZE; i++)
      a[i] = i * 37 % 100;
    a[MARGIN + events[e]] = -1;
    a[MARGIN + events[e] + 150] = -2;
    EACH(l, lengths) EACH(p, bounds) EACH(q, bounds) for (int f = 0; f < pair_count; f++) {
      long results[2];
      memset(o, 0, sizeof o);
      for (int v = 0; v < 2; v++)
        results[v] = pairs[f][v](a + MARGIN, o[v] + MARGIN, lengths[l], bounds[p], bounds[q]);
      CHECK(results[0] == results[1] && !memcmp(o[0], o[1], sizeof o[0]));
    }
  }
  CHECK(pair_count > 0);
}
