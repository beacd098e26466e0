// State in memory. The output overlaps it for some bounds.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %details %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %run %t
#include "Inputs/loops.h"

struct context {
  int ready, bias;
};
TESTED void *hide(void *pointer) { return pointer; }
TESTED void prepare(struct context *c) {
  c->ready = 1;
  c->bias = c->bias * 2 % 7 + 1;
}
TESTED void use(struct context *c, int value) { c->ready = value > 0; }

// CHECK-DAG: SPLIT: lazy: {{.*}}once ready != 0, it stays so (nothing then changes it, given an overlap test)
LOOP(lazy, {
  struct context *c = hide(o + p);
  for (int i = 0; i < n; i++) {
    if (!c->ready)
      prepare(c);
    o[i] = a[i] & c->bias;
  }
  return 0;
})

// CHECK-DAG: SPLIT: downwards: {{.*}}given an overlap test
LOOP(downwards, {
  struct context *c = hide(o + p);
  for (int i = n - 1; i >= 0; i--) {
    if (!c->ready)
      prepare(c);
    o[i] = a[i] & c->bias;
  }
  return 0;
})

// CHECK-DAG: DECLINED: called: {{.*}}reads memory that a call or a store in the loop may change
LOOP(called, {
  struct context *c = hide(o + p);
  for (int i = 0; i < n; i++) {
    if (!c->ready)
      prepare(c);
    use(c, a[i]);
  }
  return 0;
})

// CHECK-DAG: DECLINED: scattered: {{.*}}reads memory that a call or a store in the loop may change
LOOP(scattered, {
  struct context *c = hide(o + p);
  for (int i = 0; i < n; i++) {
    if (!c->ready)
      prepare(c);
    o[a[i]] = 0;
  }
  return 0;
})

// CHECK-DAG: DECLINED: maybe_null: {{.*}}cannot safely be tested ahead
LOOP(maybe_null, {
  struct context *c = hide(0);
  int s = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] == 1000 && !c->ready)
      prepare(c);
    s += a[i];
  }
  return s;
})

// CHECK-DAG: DECLINED: after_exit: {{.*}}cannot safely be tested ahead
LOOP(after_exit, {
  struct context *c = hide(0);
  int s = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] < 1000)
      break;
    if (!c->ready)
      prepare(c);
    s += a[i];
  }
  return s;
})

// CHECK-DAG: SPLIT: bounds: {{.*}}a loop for each range
LOOP(bounds, {
  struct context *c = hide(o + p);
  c->ready = 9;
  c->bias = q;
  for (int i = 0; i < n; i++)
    o[i] = i >= c->ready && i < c->bias ? a[i] : 5;
  return 0;
})
