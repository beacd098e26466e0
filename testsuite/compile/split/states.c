// Absorbing states of a switch and of an if-chain.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %details %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK-DAG: SPLIT: by_switch: {{.*}}once state == 3
LOOP(by_switch, {
  int state = 0, s = 0;
  for (int i = 0; i < n; i++)
    switch (state) {
    case 0: state = a[i] < 0; break;
    case 1: state = a[i] > p ? 2 : 0; break;
    case 2:
      state = a[i] == -2 ? 4 : 3;
      s++;
      break;
    case 3: s += a[i]; break;
    case 4: state = a[i] & 1; s--;
    }
  return s * 8 + state;
})

// CHECK-DAG: SPLIT: by_chain: {{.*}}once state
LOOP(by_chain, {
  int state = 0;
  for (int i = 0; i < n; i++) {
    int c = a[i];
    if (state == 0)
      state = c < 0;
    else if (state == 1)
      state = c > p ? 2 : 0;
    else
      c ^= 32;
    o[i] = c;
  }
  return state;
})
