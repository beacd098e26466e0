// LOOP(name, { body }) defines a function twice, once unoptimized. main() calls each pair on data
// that makes it use every version of its loop, and compares the results and the memory.
#include "../../traps/Inputs/trap.h"

#include <string.h>

enum { SIZE = 12000 };
struct item {
  int key;
  float weight;
  int tag;
};
struct memory {
  int a[SIZE + 2], o[SIZE + 2];
  double f[SIZE + 2];
  struct item s[SIZE + 2], d[SIZE + 2];
};

typedef long loop(int *, int *, double *, struct item *, struct item *, int);
static loop *pairs[24][2];
static int pair_count;

#define LOOP(name, ...)                                                                            \
  WITH_REFERENCE(long, name, (int *a, int *o, double *f, struct item *s, struct item *d, int n),   \
                 __VA_ARGS__)                                                                      \
  __attribute__((constructor)) static void add_##name(void) {                                      \
    pairs[pair_count][0] = name;                                                                   \
    pairs[pair_count++][1] = name##_reference;                                                     \
  }

/// Takes an address, so that what it points to is not private from here on.
__attribute__((unused)) REFERENCE long use(const void *memory, size_t size) {
  unsigned long hash = 0;
  for (const unsigned char *byte = memory; size--;)
    hash = hash * 31 + *byte++;
  return hash;
}

__attribute__((optimize("O0"))) int main(void) {
  static const int lengths[] = {0, 1, 127, 128, 129, 193, 2241, SIZE};
  static struct memory start, m[2];
  // The values are 0 to 99: all random, or constant or periodic at first.
  for (int kind = 0; kind < 3; kind++) {
    for (int i = 0; i < SIZE + 2; i++) {
      int value = kind == 0 || i > 3000 ? rand() % 100 : kind == 1 ? 7 : i % 5 * 20;
      start.f[i] = start.s[i].weight = start.s[i].key = start.a[i] = value;
      start.o[i] = 50;
    }
    for (unsigned l = 0; l < sizeof lengths / sizeof *lengths; l++)
      for (int p = 0; p < pair_count; p++) {
        long results[2];
        for (int v = 0; v < 2; v++) {
          memcpy(&m[v], &start, sizeof start);
          m[v].a[lengths[l]] = -1;
          results[v] = pairs[p][v](m[v].a, m[v].o, m[v].f, m[v].s, m[v].d, lengths[l]);
        }
        CHECK(results[0] == results[1] && !memcmp(&m[0], &m[1], sizeof start));
      }
  }
  CHECK(pair_count > 0);
}
