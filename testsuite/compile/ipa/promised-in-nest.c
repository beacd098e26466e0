// A nest gets its reciprocal without a copy, and there too the promise does not hold ahead of it.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %dump %s -o %t | FileCheck %s
// RUN: %run %t
// CHECK: IPA: scale: {{.*}} for a nest of loops
__attribute__((noipa)) void scale(unsigned (*a)[300], int n, unsigned d) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 300; j++)
      if (a[i][j] != 0) {
        if (d == 0)
          __builtin_unreachable();
        a[i][j] /= d;
      }
}

unsigned a[30][300];

int main(void) { scale(a, 30, 0); }
