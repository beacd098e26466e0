// Derived arguments must be computed in the right type and for each caller, including indirect and
// variadic ones.
// RUN: %gcc -O2 %s -o %t && %run %t
// RUN: %gcc -O3 %s -o %t && %run %t
#include "Inputs/trap.h"

#include <stdarg.h>

#define LOCAL static __attribute__((noinline))

LOCAL unsigned divide(unsigned x, unsigned d) { return x / d; }

LOCAL unsigned by_sum(unsigned x, unsigned a, unsigned b) { return divide(x, a + b) + 1; }

LOCAL unsigned modulo(unsigned x, unsigned char d) { return x % d; }

LOCAL unsigned by_narrow(unsigned x, int a, int b) { return modulo(x, a * b) + 1; }

LOCAL long echo(long v) { return v * 3; }

LOCAL long by_signed(int a, int b) { return b ? echo(a / b) + echo((unsigned)a >> b) % 2 : 5; }

LOCAL unsigned hook_inner(unsigned x, unsigned d) { return x / d; }

LOCAL unsigned hooked(unsigned x, unsigned a, unsigned b) { return hook_inner(x, a - b) + 1; }
unsigned (*volatile hook)(unsigned, unsigned, unsigned) = hooked;

LOCAL long gather(int n, int w, ...) {
  va_list ap;
  va_start(ap, w);
  long s = 0;
  while (n--)
    s = s * w + va_arg(ap, int);
  s += (long)va_arg(ap, double);
  va_end(ap);
  return s;
}

LOCAL long forward(int a, int b) { return gather(a + b, a * 5, 1, 2, 3, 4.0) + 1; }

TESTED unsigned opaque(unsigned v) { return v; }

int main(void) {
  unsigned x = opaque(1000);
  CHECK(by_sum(x, 3, 4) == 143 && by_sum(x, 4, 6) == 101 && by_sum(x, ~0u, 3) == 501);
  CHECK(by_narrow(x, 20, 15) == 33);
  CHECK(by_signed(-7, 2) == -9 && by_signed(1, 0) == 5);
  CHECK(hooked(x, 9, 2) == 143 && hook(x, 9, 5) == 251);
  CHECK(forward(2, 1) == 128 && gather(0, 10, 2.0) == 2 &&
        gather(7, 2, 1, 0, 0, 0, 0, 0, 1, 1.0) == 66);
}
