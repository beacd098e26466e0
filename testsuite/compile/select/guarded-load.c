// The address and the loaded value are selected under one condition. GCC's combiner would keep only
// the second select, whose load runs always.
// RUN: %gcc -O2 %dump %s -o %t | FileCheck %s
// RUN: %run %t
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %s -o %t
// RUN: %run %t
enum { N = 4000 };
struct pair {
  int a, b;
} pair;

#define KERNEL(name, ...)                                                                          \
  __attribute__((noipa)) void name(int *o, int *u, struct pair **r, double *f, int n, int t) {     \
    for (int i = 0; i < n; i++) {                                                                  \
      o[i] = t;                                                                                    \
      __VA_ARGS__;                                                                                 \
    }                                                                                              \
    *u += t * (t + 1) & 1;                                                                         \
  }

// CHECK-DAG: SELECT: one_field:
KERNEL(one_field, if (f[i] > f[i + 1]) { if (r[i]) o[i] = r[i]->a; ((char *)u)[i] = t; })
// CHECK-DAG: SELECT: two_fields:
KERNEL(two_fields, if (f[i] > f[i + 1] && r[i]) o[i] = r[i]->a, u[i] = r[i]->b)
// CHECK-DAG: SELECT: load_and_store:
KERNEL(load_and_store, if (u[i] > t && r[i]) o[i] = r[i]->a, r[i]->b = 1)

int o[N], u[N];
struct pair *r[N];
double f[N + 1];

int main(void) {
  __typeof__(one_field) *kernels[] = {one_field, two_fields, load_and_store};
  unsigned seed = 1;
  for (int k = 0; k < 3; k++) {
    for (int i = 0; i < N; i++) {
      seed = seed * 1664525 + 1013904223;
      f[i] = u[i] = seed >> 24;
      r[i] = seed >> 20 & 1 ? &pair : 0;
    }
    kernels[k](o, u, r, f, N, 128);
  }
}
