// After a merged variant, a larger function asks about register pressure before allocation.
// REQUIRES: x86_64
// RUN: %gcc -Os %dump -c %s -o %t.o | grep 'PRUNE: small.popcnt same as'
__attribute__((target_clones("default", "popcnt"))) int small(int x) { return x + 1; }

int call(int);
#define STEP(i) if (a[i] > x) x = call(x * a[i + 1] + y); else y += call(y * x ^ a[i + 2]);
#define FOUR(i) STEP(i) STEP(i + 3) STEP(i + 6) STEP(i + 9)

int large(const int *a, int x, int y) {
  FOUR(0) FOUR(12) FOUR(24) FOUR(36)
  return x + y;
}
