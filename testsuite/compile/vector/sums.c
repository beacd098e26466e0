// RUN: %gcc -O2 -fplugin-arg-superopt-only=vector %dump %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=VECTOR: < %t.dump
// RUN: %run %t
// RUN: %gcc -O3 -g -fcompare-debug %s -o %t && %run %t
// RUN: %stock -O2 -fopt-info-vec-optimized -DWITHOUT_MAIN -c %s -o %t.o 2>&1 | not grep 'loop vectorized'
// RUN: %gcc -Os %dump -c %s -o %t.o | not grep VECTOR:
// RUN: %gcc -O2 -fno-tree-vectorize %dump -c %s -o %t.o | not grep VECTOR:
#include "../traps/Inputs/trap.h"

#if __GNUC__ == 13 // Its own vectorizer for straight code crashes on `wrapping`.
#pragma GCC optimize("no-tree-slp-vectorize")
#endif

#define T4(k) T(k) + T(k + 1) + T(k + 2) + T(k + 3)
#define T16(k) T4(k) + T4(k + 4) + T4(k + 8) + T4(k + 12)
#define SUM(name, ...) WITH_REFERENCE(long, name, (short *a, short *b, int i, unsigned u), {__VA_ARGS__})

// CHECK-DAG: VECTOR: wide: {{.*}} 32 terms of a sum
#define T(k) (long)a[k] * b[k - i]
SUM(wide, return T16(0) + T16(16) + T(32) + T(33) + u;)
#undef T

// CHECK-DAG: VECTOR: squares: {{.*}} 16 terms of a sum
#define T(k) (unsigned)((a[i + k] >> 1) * (a[i + k] >> 1))
SUM(squares, return T16(0);)
#undef T

// CHECK-DAG: VECTOR: residual: {{.*}} 16 terms of a sum
#define T(k) (long)a[k] * b[k]
SUM(residual, long s = u; s -= T16(0); s += T(16); s -= T(30); return s;)
#undef T

#define T(k) (unsigned)(a[k] * b[k])
// The loads come before a store that may change what they read.
SUM(stored, unsigned first = T16(0); b[3] = i; return first + a[20];)
SUM(stored_between, unsigned first = T4(0) + T4(4) + T(8); b[3] = i; return first + T4(9) + T(13) + T(14) + T(15);)
#undef T

// The index wraps, so the elements are not neighbours.
#define T(k) (unsigned)(a[(unsigned char)(u + k)] * b[k])
SUM(wrapping, return T16(0);)
#undef T

#define T(k) (unsigned)(a[2 * (k)] * b[k])
SUM(gapped, return T16(0);)
#undef T

#define T(k) (unsigned)(a[k] * ((volatile short *)b)[k])
SUM(watched, return T16(0);)
#undef T

// A plain pointer would not read these elements.
struct __attribute__((scalar_storage_order("big-endian"))) reversed { short at[16]; };
#define T(k) (unsigned)(a[k] * r->at[k])
unsigned other_order(short *a, struct reversed *r) { return T16(0); }
#ifdef __x86_64__
struct plain { short at[16]; };
unsigned other_space(short *a, struct plain __seg_gs *r) { return T16(0); }
#endif
#undef T

#define T(k) (unsigned)(a[k] * b[k] >> (k) % 3)
SUM(unlike, return T16(0);)
#undef T

#define T(k) a[k] * 0.1f * b[k]
SUM(rounded, return T16(0);)

#ifndef WITHOUT_MAIN
static short one[600], other[600];

static void fill(int round) {
  for (int i = 0; i < 600; i++)
    one[i] = other[i] = round == 0 ? -32768 : (i * 7919 + round) * 31337u >> 5;
}

#define SAME(f)                                                                                    \
  fill(round);                                                                                     \
  CHECK(f(one + 9, one + 11, round, 250) == f##_reference(other + 9, other + 11, round, 250))

int main(void) {
  for (int round = 0; round < 9; round++) {
    SAME(wide);
    SAME(squares);
    SAME(residual);
    SAME(stored);
    SAME(stored_between);
    SAME(wrapping);
    SAME(gapped);
    SAME(watched);
    SAME(unlike);
  }
}
#endif
