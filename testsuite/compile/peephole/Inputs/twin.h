// Defines a function twice, and checks that the optimized one agrees with the unoptimized one.
#include "../../traps/Inputs/trap.h"

#include <limits.h>
#include <stdint.h>

static const int64_t edges[] = {0,   1,   2,       3,           5,       7,       15,
                                16,  31,  32,      33,          100,     255,     256,
                                -1,  -2,  -32,     INT_MAX - 1, INT_MAX, INT_MIN, INT_MIN + 1,
                                999, -77, 1 << 16, INT64_MAX,   INT64_MIN};

// `arguments` may use a, b and c, which run over all the edges. `defined` picks those to try.
#define AGREES_WHEN(defined, name, ...)                                                            \
  for (unsigned i = 0, n = sizeof edges / sizeof *edges; i < n * n * n; i++) {                     \
    const int64_t a = edges[i % n], b = edges[i / n % n], c = edges[i / n / n];                    \
    (void)a, (void)b, (void)c;                                                                     \
    if (defined)                                                                                   \
      CHECK(name(__VA_ARGS__) == name##_reference(__VA_ARGS__));                                   \
  }
#define AGREES(name, ...) AGREES_WHEN(1, name, __VA_ARGS__)

// Zero, in a way that GCC does not see and the prover does.
#define ZERO(x) ((unsigned)(x) * ((unsigned)(x) + 1) & 1)
