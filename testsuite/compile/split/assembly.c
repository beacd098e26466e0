// A second copy of the loop would define the label again.
// RUN: %gcc -O2 %details -S %s -o %t.s | FileCheck %s
#define SUM(assembly)                                                                              \
  int found = 0, sum = 0;                                                                          \
  for (int i = 0; i < n; i++) {                                                                    \
    if (!found && (a[i] * a[i] + i) % 7 == k)                                                      \
      found = 1;                                                                                   \
    sum += a[i];                                                                                   \
    asm volatile(assembly);                                                                        \
  }                                                                                                \
  return found ? sum : 0

// CHECK: SPLIT: with_barrier:
int with_barrier(const int *a, int n, int k) { SUM(""); }

// CHECK: DECLINED: with_label: {{.*}}split: the loop cannot be copied
int with_label(const int *a, int n, int k) { SUM("probe_point:"); }
