// With nothing found, or with limit=0, the object is stock GCC's.
// RUN: %stock -O2 -c %s -o %t.stock.o
// RUN: %gcc -O2 -fplugin-arg-superopt-limit=0 -c %s -o %t.o && cmp %t.stock.o %t.o
// RUN: %stock -O2 -DNONE -c %s -o %t.stock.o
// RUN: %gcc -O2 -DNONE -c %s -o %t.o && cmp %t.stock.o %t.o
// RUN: %gcc -O2 -fplugin-arg-superopt-limit=1 %dump -c %s -o %t.o | FileCheck --implicit-check-not=REWRITE %s
unsigned hash(const unsigned char *text, unsigned seed) {
  while (*text)
    seed = seed < 99 ? seed * 33 + *text++ : seed >> 3 ^ *text++;
  return seed;
}

#ifndef NONE
// CHECK: REWRITE: {{first|second}}
unsigned first(unsigned a, unsigned m) { return (a & m) + (a & ~m); }
unsigned second(unsigned a, unsigned b) { return a + b - 2 * (a & b); }
__attribute__((no_superopt)) unsigned third(unsigned a) { return a * (a + 1) & 1; }
#endif
