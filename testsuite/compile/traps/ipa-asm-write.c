// Globals with one C store are also written by asm, as an operand and by name.
// RUN: %gcc -O2 %s -o %t && %run %t
// RUN: %gcc -O3 %s -o %t && %run %t
#include "Inputs/trap.h"

static unsigned as_register, as_memory;
static unsigned by_name __asm__("trap_by_name") __attribute__((used));

TESTED void init(void) { as_register = as_memory = by_name = 7; }

TESTED void patch(unsigned v) {
  __asm__ volatile("" : "=r"(as_register) : "0"(v));
#if defined __x86_64__
  __asm__ volatile("movl %1,%0" : "=m"(as_memory) : "r"(v));
  __asm__ volatile("movl %0,trap_by_name(%%rip)" ::"r"(v) : "memory");
#elif defined __aarch64__
  __asm__ volatile("str %w1,%0" : "=m"(as_memory) : "r"(v));
  __asm__ volatile("adrp x9,trap_by_name\n\tstr %w0,[x9,:lo12:trap_by_name]" ::"r"(v)
                   : "x9", "memory");
#else
  as_memory = by_name = v;
#endif
}

TESTED unsigned a(unsigned x) { return x / as_register; }

TESTED unsigned b(unsigned x) { return x / as_memory; }

TESTED unsigned c(unsigned x) { return x / by_name; }

int main(void) {
  init();
  CHECK(a(70) == 10 && b(70) == 10 && c(70) == 10);
  patch(5);
  CHECK(a(70) == 14);
  CHECK(b(70) == 14);
  CHECK(c(70) == 14);
}
