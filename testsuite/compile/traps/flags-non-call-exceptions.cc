// A fault throws, and the handler sees the stores that came before it and no others.
// REQUIRES: native
// RUN: %gxx -O3 -fnon-call-exceptions %s -o %t && %run %t
#define REFERENCE static __attribute__((noipa, optimize("O0", "non-call-exceptions")))
// With no handler in the function itself, stock GCC reorders loads and stores.
#define BODY(...)                                                                                  \
  {                                                                                                \
    try __VA_ARGS__ catch (int) { return -1; }                                                     \
  }
typedef unsigned T, C;
#include "Inputs/shapes.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

// One of the arrays ends early, at memory that can only be read, or not even that.
REFERENCE unsigned long attempt(Shape *shape, int variant) {
  const long half = 1 << 16, usable = LENGTH / 2 + 37;
  static unsigned whole[LENGTH];
  char *pages = (char *)mmap(0, 2 * half, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  unsigned *cut = (unsigned *)(pages + half) - usable;
  for (unsigned i = 0; i < LENGTH; i++)
    whole[i] = cut[i] = i * i % 11;
  mprotect(pages + half, half, variant == 0 ? PROT_NONE : PROT_READ);
  unsigned long hash = 0;
  unsigned cell = variant;
  try {
    hash = variant == 0 ? shape(cut, whole, &cell, SIDE, 3) : shape(whole, cut, &cell, SIDE, 3);
  } catch (int) {
    hash = -1;
  }
  return hash_of(hash_of(hash, whole, sizeof whole), cut, usable * sizeof *cut);
}

int main() {
  struct sigaction action = {};
  action.sa_handler = [](int) { throw 0; };
  action.sa_flags = SA_NODEFER;
  sigaction(SIGSEGV, &action, 0);
  compare_shapes(attempt, 2);
}
