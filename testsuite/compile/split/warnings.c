// Versions bring no new warning, and no guard reads a variable that may be uninitialised.
// RUN: %gcc -O2 -Wall -Wextra -Werror %dump -S %s -o %t | FileCheck %s --implicit-check-not=SPLIT:
// RUN: %gcc -O3 -Wall -Wextra -Warray-bounds=2 -Werror -S %s -o %t
int table[64];

// CHECK-DAG: SPLIT: padded:
void padded(int *restrict o, int n, int from) {
  for (int i = 0; i < n; i++)
    o[i] = i >= from && i < from + 64 ? table[i - from] : 0;
}

// CHECK-DAG: SPLIT: delta: {{.*}} once have != 0
int delta(const int *a, int n) {
  int have = 0, base, sum = 0;
  for (int i = 0; i < n; i++) {
    if (!have)
      base = a[i] * a[i + 1], have = 1;
    sum += a[i] - base;
  }
  return sum;
}

// Nothing is known of `level` until an iteration sets it.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
int late(const int *a, int n) {
  int level, sum = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] == 7 && level > 3)
      level = a[i + 1];
    sum += a[i];
  }
  return sum + level;
}
