// Every kind of C++ function and of table, under many flags, and mixed with stock objects.
// REQUIRES: clones
// RUN: %fresh && cp %S/Inputs/linkage-other.cc other.cc
// RUN: %stockxx -O2 -fPIC -c %s -o stock.o && %stockxx -O2 -fPIC -c other.cc -o stock-other.o
// RUN: %stockxx stock.o stock-other.o -o stock && %run ./stock > expected

// RUN: %gxx -O2 -fPIC %dump -c %s -o main.o | FileCheck %s
// RUN: %gxx -O2 -fPIC -c other.cc
// RUN: for objects in "main.o other.o" "main.o stock-other.o" "stock-other.o main.o" "stock.o other.o"; do \
// RUN:   %stockxx $objects -o mixed && %run ./mixed | diff - expected || exit 1; done
// RUN: %stockxx -O2 -fPIC -flto -c %s -o lto.o && %stockxx -O2 other.o lto.o -o mixed
// RUN: %run ./mixed | diff - expected
// RUN: %stockxx -shared other.o -o libother.so && %stockxx main.o ./libother.so -o shared
// RUN: %old_cpu ./shared | diff - expected

// RUN: for flags in -O0 "-Os -g" "-O3 -g -fcompare-debug -ffunction-sections -Wl,--gc-sections" \
// RUN:     "-O2 -g -flto" "-O2 -flto -flto-partition=max"; do \
// RUN:   %gxx $flags -Wall -Wno-comment -Werror %s other.cc -o pruned && %old_cpu ./pruned | diff - expected && \
// RUN:   %new_cpu ./pruned | diff - expected || exit 1; done
#include "linkage.h"

#include <stdio.h>
#include <stdlib.h>

struct Guard {
  ~Guard() { puts("unwound"); }
};

// CHECK-DAG: {{^}}PRUNE: _Z7catchesi{{$}}
ALL int catches(int x) {
  try {
    Guard guard;
    throw_if_three(x);
  } catch (int thrown) {
    return thrown * 100;
  }
  return x;
}

// CHECK-DAG: {{^}}PRUNE: _Z5jumpsi{{$}}
ALL int jumps(int x) {
  switch (x) {
  case 0: return puts("a");
  case 1: return putchar('b');
  case 2: throw_if_three(0); return 9;
  case 3: return printf("%s\n", "three") + 1;
  case 4: return elsewhere(x);
  case 5: return printf("%d\n", x);
  case 6: return elsewhere(2) * 3;
  }
  return -1;
}

// CHECK-DAG: {{^}}PRUNE: _Z13has_cold_parti{{$}}
ALL int has_cold_part(int x) {
  if (x == 77) {
    fprintf(stderr, "bad %d\n", x);
    abort();
  }
  return x + 1;
}

// CHECK-DAG: {{^}}PRUNE: _Z13has_constantsd{{$}}
ALL double has_constants(double x) { return x * 1.3 + 3.7; }

// CHECK-DAG: {{^}}PRUNE: _ZL8internali{{$}}
ALL static int internal(int x) { return x * x + 1; }

// CHECK-DAG: {{^}}NOPRUNE: _Z6gainerPj{{$}}
ALL unsigned gainer(unsigned *word) { return use_feature(word); }

// CHECK-DAG: {{^}}PRUNE: _ZN7Counter3addEi{{$}}
struct Counter {
  int total;
  ALL int add(int a);
};
ALL int Counter::add(int a) { return total += a; }

// CHECK-DAG: {{^}}PRUNE: _Z7countedi{{$}}
// CHECK-DAG: {{^}}PRUNE: _Z6scaledIiET_S0_{{$}}
// CHECK-DAG: DIRECT: _Z13never_inlinedi: no resolver is left{{$}}
int (*volatile table[])(int) = {internal, has_cold_part};

int main() {
  for (int i = 0; i < 8; i++)
    printf("%d\n", jumps(i));
  printf("%d\n", catches(1));
  printf("%d\n", catches(3));
  unsigned word = 254;
  Counter counter{4};
  printf("%d %d %g %d %u\n", table[0](3), table[1](4), has_constants(2), counter.add(1),
         gainer(&word));
  printf("%d %d %d\n", counted(2), scaled(3), never_inlined(4));
#ifdef COMPARE_ADDRESSES
  const Addresses theirs = addresses_elsewhere();
  int (*const scaled_int)(int) = scaled<int>;
  printf("%d %d %d\n", theirs.counted == counted, theirs.never_inlined == never_inlined,
         theirs.scaled == scaled_int);
#endif
}
