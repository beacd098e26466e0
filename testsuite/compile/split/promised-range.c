// GCC records a promise as the range of `lag`, since it covers every use. A guard adds a use where
// nothing is promised.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %s -o %t && %run %t
// RUN: %gcc -O2 -flto -fplugin-arg-superopt-only=split %s -o %t && %run %t

__attribute__((noipa)) void repair(int *restrict o, const int *a, unsigned first, unsigned n,
                                   unsigned lag) {
  for (unsigned i = first; i < n; i++) {
    int v = a[i];
    if (v < 0) {
      if (lag > 1)
        __builtin_unreachable();
      if (i >= lag)
        v = o[i - lag] / 3;
      else
        v = 0;
    }
    o[i] = v;
  }
}

int a[300], o[300];

int main(void) {
  for (int i = 0; i < 300; i++)
    a[i] = i + 1;
  repair(o, a, 50, 300, 1000);
  for (int i = 0; i < 300; i++)
    if (o[i] != (i < 50 ? 0 : a[i]))
      return 1;
}
