#include "targets.h"

#define ALL CLONES(IDLE, USEFUL)

ALL inline int counted(int a) {
  static int calls;
  return a * 5 + ++calls;
}

ALL __attribute__((noinline)) inline int never_inlined(int a) { return a - 9; }

template <class T> ALL T scaled(T a) { return a * 7 + 1; }

int elsewhere(int a);
void throw_if_three(int a);

// On AArch64, stock GCC 15 cannot take the address of an inline function that has clones.
#ifndef __aarch64__
#define COMPARE_ADDRESSES
#endif

struct Addresses {
  int (*counted)(int);
  int (*never_inlined)(int);
  int (*scaled)(int);
};
Addresses addresses_elsewhere();
