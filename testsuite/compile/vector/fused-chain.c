// Four elements back is one vector back, and for some cores GCC does not fuse along such a chain.
// REQUIRES: x86_64
// RUN: %gcc -O2 -mfma -mtune=znver3 -fplugin-arg-superopt-only=vector %dump -c %s -o %t.o | FileCheck %s --implicit-check-not=VECTOR:

#define NEST(name, ahead)                                                                          \
  void name(int m, int n, float *y, const float *p) {                                              \
    for (int j = 0; j < m; j++) {                                                                  \
      float k = p[j];                                                                              \
      for (int i = 0; i < n; i++)                                                                  \
        y[i + ahead] = y[i] + k * p[i];                                                            \
    }                                                                                              \
  }

NEST(chained, 4)
// CHECK: VECTOR: in_place:
NEST(in_place, 0)
