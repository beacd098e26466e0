// GCC can tell that these variables are set before they are read, and still says nothing of them.
// RUN: %gcc -O2 -Wall -Werror -fplugin-arg-superopt-only=locality %dump -S %s -o %t > %t.dump
// RUN: FileCheck %s < %t.dump
// RUN: %gcc -O2 -Wall -Werror -ftrivial-auto-var-init=zero -fplugin-arg-superopt-only=locality -S %s -o %t
#define FOR(i, n) for (int i = 0; i < (n); i++)

// CHECK-DAG: LOCALITY: last_heavy:
int last_heavy(int *a, int h, int w, int p) {
  int last, found = 0;
  FOR(j, w) {
    int s = 0;
    FOR(i, h) s += a[i * p + j];
    if (s > 5)
      last = j, found = 1;
  }
  return found ? last : 0;
}

// CHECK-DAG: LOCALITY: optional:
void optional(int *a, int *o, int h, int w, int p, int adds) {
  int bias;
  if (adds)
    bias = *a;
  FOR(j, w) FOR(i, h) o[i * p + j] = adds ? bias + a[i * p + j] : a[i * p + j] * 3;
}
