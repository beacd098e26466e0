// REQUIRES: x86_64
// RUN: %gcc -Os -g -fcompare-debug -fplugin-arg-superopt-only=compact -c %s -o %t.o
// RUN: %gcc -Os -fplugin-arg-superopt-only=compact %dump -c %s -o %t.o | grep -v ': main:' | FileCheck %s --implicit-check-not='other saved'
// RUN: %stock -Os -c %s -o %t.stock.o
// RUN: test $(size -A %t.o | awk '/^.text /{print $2}') -lt $(size -A %t.stock.o | awk '/^.text /{print $2}')
// RUN: %stock %t.stock.o -o %t && %run %t > %t.expected
// RUN: %stock %t.o -o %t && %run %t | diff %t.expected -
// RUN: %gcc -O2 %dump -c %s -o %t.o | not grep COMPACT

// A frame pointer and a register that the user took stay out of it.
// RUN: %gcc -Os -fno-omit-frame-pointer -ffixed-rbx -S %s -DPLAIN -o - | not grep -E '%%[er]bx|%%ebp'

// Code that the prologue calls may know the registers by name, and other functions a global one.
// RUN: %gcc -Os -pg %dump -c %s -DPLAIN -o %t.o | not grep 'other saved'
// RUN: %gcc -Os -fsplit-stack %dump -c %s -DPLAIN -o %t.o | not grep 'other saved'
// RUN: %gcc -Os -S %s -DPLAIN -DGLOBAL -o - | not grep -E '%%[er]bx'
#ifdef GLOBAL
register long global __asm__("rbx");
#endif

__attribute__((noipa)) int step(int x) { return x * 3 + 1; }
__attribute__((noipa)) void note(long *p, long *q) { *p += *q; }

// The pointers, which need a prefix anyway, are used most and so get the short registers from GCC.
#define BODY(EXTRA)                                                                                \
  {                                                                                                \
    note(p, q), note(q, p), note(p, q), note(q, p), note(p, q), note(q, p), note(p, q);            \
    EXTRA;                                                                                         \
    x += step(x), y ^= step(y), x += step(y);                                                      \
    note(p, q), note(q, p), note(p, q), note(q, p);                                                \
    return x - y;                                                                                  \
  }

// CHECK: COMPACT: plain: {{.*}}other saved registers save about
__attribute__((noipa)) int plain(long *p, long *q, int x, int y) BODY()

#ifndef PLAIN
// The text of an asm may name any register.
__attribute__((noipa)) int named(long *p, long *q, int x, int y)
    BODY(register long r __asm__("r12") = 5; __asm__ volatile("addl %%r12d, %0" : "+r"(x) : "r"(r)))

int main(void) {
  long a = 1, b = 2;
  int first = plain(&a, &b, 8, 4), second = named(&a, &b, 3, 4);
  __builtin_printf("%d %d %ld %ld\n", first, second, a, b);
}
#endif
