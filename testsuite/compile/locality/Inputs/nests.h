// NEST(name, type, { body }) defines a function twice, once unoptimized. main() calls each pair on
// the same sizes and data, and compares the results and all the memory. Rows are `p` apart. In some
// calls that is less than `w`, and in some `a` overlaps `o`.
#include "../../traps/Inputs/trap.h"

#include <stdint.h>
#include <string.h>

#define FOR(i, n) for (int i = 0; i < (n); i++)

enum { PART = 45000, MARGIN = 3000, ELEMENTS = 2 * PART };
static const struct {
  int h, w, p, distance;
} calls[] = {{0, 20, 20, PART},     {20, 0, 1, PART},      {3, 5, 5, PART},   {17, 33, 35, PART},
             {67, 130, 131, PART},  {259, 70, 70, PART},   {5, 4200, 4200, PART},
             {259, 40, 39, PART},   {259, 40, 13, PART},   {259, 40, 40, 0},  {259, 40, 40, 1},
             {259, 40, 40, -41},    {259, 40, 40, 5000},   {259, 40, 40, 258 * 40 + 39}};
static int nest_count;

#define NEST(name, type, ...)                                                                      \
  WITH_REFERENCE(type, name, (type * a, type * o, int h, int w, int p), __VA_ARGS__)               \
  __attribute__((constructor, optimize("O0"))) static void try_##name(void) {                      \
    static type start[ELEMENTS], memory[2][ELEMENTS];                                              \
    FOR(i, ELEMENTS) start[i] = (i * 2654435761u >> 20) % 700 / 7.;                                \
    FOR(c, (int)(sizeof calls / sizeof *calls)) {                                                  \
      type results[2];                                                                             \
      FOR(v, 2) {                                                                                  \
        type *a = (type *)memcpy(memory[v], start, sizeof start) + MARGIN;                         \
        results[v] = (v ? name##_reference : name)(a, a + calls[c].distance, calls[c].h,           \
                                                   calls[c].w, calls[c].p);                        \
      }                                                                                            \
      CHECK(results[0] == results[1] && !memcmp(memory[0], memory[1], sizeof start));              \
    }                                                                                              \
    nest_count++;                                                                                  \
  }

int main(void) { CHECK(nest_count > 0); }
