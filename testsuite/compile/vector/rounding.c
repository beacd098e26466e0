// Vector loops round as stock GCC's scalar ones do.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=vector %dump %s -o %t | FileCheck %s --implicit-check-not=VECTOR:
// RUN: %stock -O2 %s -o %t.stock && %run %t.stock > %t.expected && %run %t | diff - %t.expected
#ifdef __x86_64__
#define FUSING __attribute__((noipa, target("fma")))
#define EXCESSIVE __attribute__((noipa, target("fpmath=387")))
#define CAN_RUN __builtin_cpu_supports("fma")
#else
#define FUSING __attribute__((noipa))
#define EXCESSIVE __attribute__((noipa, optimize("no-tree-vectorize")))
#define CAN_RUN 1
#endif
#define NEST(name, ...)                                                                            \
  void name(int m, int n, float *y, const float *p) {                                              \
    for (int j = 0; j < m; j++)                                                                    \
      for (int i = 0; i < n; i++)                                                                  \
        y[j * n + i] += __VA_ARGS__;                                                               \
  }

// CHECK: VECTOR: scaled:
FUSING NEST(scaled, p[j] * p[i])
// The product would leave the vector loop, and no longer fuse.
FUSING NEST(invariant, p[j] * p[j + 1])
FUSING NEST(two_products, p[i] * p[i + 1] - p[j] * p[i])
EXCESSIVE NEST(in_x87, p[i] * p[i])

int main(void) {
  void (*nests[])(int, int, float *, const float *) = {scaled, invariant, two_products, in_x87};
  static float y[64], p[65];
  for (int nest = 0; nest < 4 && CAN_RUN; nest++) {
    for (int i = 0; i < 64; i++)
      y[i] = -1, p[i] = 1 + 0x1p-15f;
    nests[nest](1, 64, y, p);
    __builtin_printf("%a %a\n", y[0], y[63]);
  }
}
