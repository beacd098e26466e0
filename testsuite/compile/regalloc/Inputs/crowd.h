// Two sets of values that between them need more registers than the target has.
#include "../../traps/Inputs/trap.h"

#ifdef __aarch64__
#define EACH(F, x)                                                                                 \
  F(x##0, x##3) F(x##1, x##4) F(x##2, x##5) F(x##3, x##6) F(x##4, x##7) F(x##5, x##8)              \
  F(x##6, x##9) F(x##7, x##10) F(x##8, x##11) F(x##9, x##12) F(x##10, x##13) F(x##11, x##14)       \
  F(x##12, x##15) F(x##13, x##16) F(x##14, x##17) F(x##15, x##0) F(x##16, x##1) F(x##17, x##2)
#else
#define EACH(F, x)                                                                                 \
  F(x##0, x##3) F(x##1, x##4) F(x##2, x##5) F(x##3, x##6) F(x##4, x##7) F(x##5, x##0)              \
  F(x##6, x##1) F(x##7, x##2)
#endif

#define DECLARE(x, other) unsigned long x = *q++;
#define ADD(x, other) x = (x + v) ^ other;
#define MULTIPLY(x, other) x = x * other + v;
#define COLLECT(x, other) ^x

static unsigned long data[200];

__attribute__((constructor)) static void fill(void) {
  for (int i = 0; i < 200; i++)
    data[i] = i % 50 ? rand() : 12345;
}
