// GCC assumes that no pointer reaches a profile counter, so a store through one would lose counts.
// The second flag keeps the counters in memory.
// RUN: %gcc -O2 -fprofile-arcs -fno-move-loop-stores -fplugin-arg-superopt-only=select %details -S %s -o %t.s > %t.dump
// RUN: FileCheck %s --implicit-check-not=SELECT: < %t.dump
// CHECK: DECLINED: filter: {{.*}}a profile counter
int filter(const int *a, int *o, int n) {
  int k = 0;
  for (int i = 0; i < n; i++)
    if (a[i] > 50)
      o[k++] = i;
  return k;
}
