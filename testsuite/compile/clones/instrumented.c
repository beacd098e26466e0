// Profiles, sanitizers and hardening, which all add to what GCC prints.
// REQUIRES: x86_64, native
// RUN: %fresh

// Each variant has counters of its own. A profile from a stock build must fit, and the other way.
// RUN: %gcc -O2 -fprofile-generate %dump %s -o program | FileCheck --check-prefix=APART %s
// RUN: %run ./program && %stock -O2 -fprofile-use -Werror %s -o program
// RUN: %gcc -O2 -fprofile-use -Werror %s -o program && %run ./program
// APART: {{^}}NOPRUNE: tiny{{$}}

// RUN: for flags in -pg -fcf-protection -fstack-protector-all -fpatchable-function-entry=3,1 \
// RUN:     "-mindirect-branch=thunk-inline -mfunction-return=thunk-inline -fcf-protection=none" \
// RUN:     "-fverbose-asm -dA -g3" -masm=intel "-fno-dwarf2-cfi-asm -g"; do \
// RUN:   %gcc -O2 $flags %s -o program && %bodies program '^apply[.]' 1 && %run ./program || exit 1; done
// RUN: %gcc -O2 -fsanitize=address -c %s -o asan.o && %bodies asan.o '^apply[.]' 1
// RUN: %gcc -O2 -fsanitize=undefined -fsanitize-undefined-trap-on-error %s -o program && %run ./program
#include "targets.h"

CLONES(IDLE, USEFUL) static int tiny(int a) { return a + 1; }

__attribute__((noipa)) void fill(int *slot) { *slot = 4; }

__attribute__((noinline)) CLONES(IDLE, USEFUL) int apply(void (*action)(int *)) {
  int slot;
  action(&slot);
  return slot;
}

int main(int count, char **arguments) { return tiny(count) + apply(fill) != 6; }
