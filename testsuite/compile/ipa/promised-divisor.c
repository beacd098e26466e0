// GCC records the promise as the range of `d`, since it covers every use. The reciprocal is prepared
// where nothing is promised, and must not divide by zero there.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %dump %s -o %t | FileCheck %s
// RUN: %run %t
// CHECK: IPA: scale:
__attribute__((noipa)) void scale(unsigned *a, int n, unsigned d) {
  for (int i = 0; i < n; i++)
    if (a[i] != 0) {
      if (d == 0)
        __builtin_unreachable();
      a[i] /= d;
    }
}

unsigned a[300];

int main(void) { scale(a, 300, 0); }
