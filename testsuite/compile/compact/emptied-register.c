// GCC still counts a use of the register that the exchange empties, and must not save it.
// REQUIRES: x86_64
// RUN: %gcc -Os -mcmodel=large -fno-pie -fchecking=2 -fplugin-arg-superopt-only=compact %dump -c %s -o %t.o | FileCheck %s
// CHECK: COMPACT: main: {{.*}}other saved registers

int printf(const char *, ...);

#define TRY(f)                                                                                     \
  unsigned f(long *, long *, unsigned, unsigned);                                                  \
  for (unsigned i = 0; i < 40; i++)                                                                \
    h = h * 31 + f(&a, &b, i, h) + a;                                                              \
  printf(#f " %u\n", h)

int main(void) {
  long a = 1, b = 2;
  unsigned h = 0;
  TRY(first);
  TRY(second);
}
