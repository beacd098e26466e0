// Sanitizers report, and coverage counts, what they do with stock GCC.
// REQUIRES: native
// RUN: %fresh
// RUN: reports() { "$@" -O3 -g1 %s -o program && %run ./program 2>&1 | sed -n \
// RUN:   's/^\(.*shapes.h:[0-9:]* runtime error: [a-z ]*\).*/\1/p; /^overran/p' | sort -u; }
// RUN: ubsan='-fsanitize=undefined -DSTEP=0x40000000'
// RUN: reports %stock $ubsan > stock && reports %gcc $ubsan > plugin
// RUN: grep -q 'signed integer overflow' stock && diff stock plugin
// RUN: export ASAN_OPTIONS=halt_on_error=0:symbolize=0:suppress_equal_pcs=1:detect_leaks=0
// RUN: asan='-fsanitize=address -fsanitize-recover=address -DMISSING=1 -fwrapv'
// RUN: reports %stock $asan > stock && reports %gcc $asan > plugin
// RUN: grep -q 'overran in finds' stock && diff stock plugin
// RUN: counts() { rm -f program.gcda && "$@" -O3 -fwrapv --coverage -frandom-seed=0 -c %s -o program.o && \
// RUN:   "$@" --coverage program.o -o program && %run ./program && cat program.gcda; }
// RUN: counts %stock > stock && counts %gcc > plugin && cmp stock plugin
typedef int T, C;
#include "../traps/Inputs/shapes.h"

#ifndef MISSING
#define MISSING 0
#endif
#ifndef STEP
#define STEP 3
#endif

static const char *running;

// AddressSanitizer calls this for each report.
void __asan_on_error(void) { fprintf(stderr, "overran in %s\n", running); }

int main(void) {
  enum { N = 24, ROOM = N * N - MISSING };
  for (unsigned shape = 0; shape < sizeof shapes / sizeof *shapes; shape++) {
    int *a = calloc(ROOM, sizeof *a), *b = calloc(N * N, sizeof *b), cell = 0;
    for (int i = 0; i < ROOM; i++)
      a[i] = b[i] = i * i % 11;
    running = shapes[shape].name;
    shapes[shape].version[0](a, b, &cell, N, STEP);
    free(a), free(b);
  }
}
