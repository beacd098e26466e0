/* A hot loop beside a deep nest that never runs. The twin has the loop alone. */
#include "kernel.h"

#define EACH(F, x)                                                                                 \
  F(x##0, x##3)                                                                                    \
  F(x##1, x##4) F(x##2, x##5) F(x##3, x##6) F(x##4, x##7) F(x##5, x##0) F(x##6, x##1)              \
      F(x##7, x##2)
#define DECLARE(x, other) unsigned long x = *q++;
#define ADD(x, other) x = (x + v) ^ other;
#define MULTIPLY(x, other) x = x * other + v;
#define COLLECT(x, other) ^x

static inline __attribute__((always_inline)) unsigned long hot_loop(const unsigned long *p,
                                                                    long n) {
  const unsigned long *q = p;
  EACH(DECLARE, hot);
  EACH(DECLARE, rare);
  for (long i = 0; i < n; i++) {
    unsigned long v = p[i];
    EACH(ADD, hot);
    if (__builtin_expect_with_probability(v == 12345, 1, 0.02)) {
      EACH(MULTIPLY, rare);
      EACH(MULTIPLY, rare);
    }
  }
  return 0 EACH(COLLECT, hot) EACH(COLLECT, rare);
}

volatile long sink;

K unsigned long kernel_src(const unsigned long *p, long n, int usual) {
  if (usual)
    return hot_loop(p, n);
  for (long a = 0; a < n; a++)
    for (long b = 0; b < n; b++)
      for (long c = 0; c < n; c++)
        for (long d = 0; d < n; d++)
          for (long e = 0; e < n; e++)
            sink = e;
  return 0;
}
K unsigned long kernel_hand(const unsigned long *p, long n, int usual) { return hot_loop(p, n); }

enum { N = 4000, REPETITIONS = 20000 };
static unsigned long in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = 2 * i;
}
#define CALL(k) k(in, N, 1)
#include "timed.h"
