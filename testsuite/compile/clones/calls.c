// Variants that call variants: in a chain, by recursion, and before the callee is compiled.
// REQUIRES: clones
// RUN: for level in -O0 -O1 -O2 "-O3 -g -fPIC" "-O2 -fno-toplevel-reorder"; do \
// RUN:   %gcc $level %dump %s -o %t | FileCheck --implicit-check-not=KEPT %s && \
// RUN:   %bodies %t '^is_even[.]' 1 && %bodies %t '^is_odd[.]' 1 && %bodies %t '^outer[.]' 1 && \
// RUN:   %old_cpu %t && %new_cpu %t || exit 1; done
#include "targets.h"

#define ALL __attribute__((noinline)) CLONES(IDLE, USEFUL, WIDER)

// CHECK-DAG: {{^}}PRUNE: fibonacci{{$}}
ALL long fibonacci(long n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

// CHECK-DAG: {{^}}PRUNE: is_even{{$}}
// CHECK-DAG: {{^}}PRUNE: is_odd{{$}}
static int is_odd(unsigned n);
ALL static int is_even(unsigned n) { return n == 0 ? 1 : is_odd(n - 1); }
ALL static int is_odd(unsigned n) { return n == 0 ? 0 : is_even(n - 1); }

// CHECK-DAG: {{^}}PRUNE: outer{{$}}
__attribute__((noipa)) unsigned load(unsigned *word) { return *word; }
ALL unsigned inner(unsigned *word) { return load(word) * 3; }
ALL unsigned outer(unsigned *word) { return inner(word) + 1; }

int (*volatile parity)(unsigned) = is_even;

int main(void) {
  unsigned word = 1;
  return fibonacci(15) != 610 || !parity(10) || parity(7) || outer(&word) == 0;
}
