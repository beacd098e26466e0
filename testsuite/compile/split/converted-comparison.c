// The front ends fold a comparison that is converted to no integer into a `?:`. The source has none.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %dump -S %s -o %t.s > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %dump -S -x c++ %s -o %t.s > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
//
// RUN: %gcc -O2 -fplugin-arg-superopt-constant-time=ignore %dump -S %s -o %t.s > %t.dump
// RUN: FileCheck %s --check-prefix=IGNORE < %t.dump
#define LOOP(name, T, ...)                                                                         \
  void name(T *__restrict o, const T *a, int n, int p) {                                           \
    for (int i = 0; i < n; i++) {                                                                  \
      __VA_ARGS__;                                                                                 \
    }                                                                                              \
  }

// IGNORE-DAG: SPLIT: by_cast:
LOOP(by_cast, float, o[i] = (float)(i < p))
// IGNORE-DAG: SPLIT: by_assignment:
LOOP(by_assignment, float, float mask = i < p; o[i] = a[i] * mask)
LOOP(and_back, int, o[i] = a[i] * (int)(float)(i < p))
LOOP(negated, double, o[i] = !(i < p))
LOOP(to_complex, _Complex float, o[i] = i < p)
LOOP(scaled_complex, _Complex float, o[i] = (_Complex float)(i < p) * 7)

// CHECK-DAG: SPLIT: {{.*}}other_constants
LOOP(other_constants, float, o[i] = i < p ? 2.f : 0.f)
// CHECK-DAG: SPLIT: {{.*}}written_with_if
LOOP(written_with_if, float, float mask = 0; if (i < p) mask = 1; o[i] = a[i] * mask)
