// A fused instruction that negates leaves a NaN's sign alone, and a negation before it does not.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=locality %dump %s -o %t | grep 'LOCALITY: residual'
// RUN: %stock -O2 %s -o %t.stock && %run %t.stock > %t.expected && %run %t | diff - %t.expected
#ifdef __x86_64__
#define FUSING __attribute__((noipa, target("fma,tune=haswell")))
#define CAN_RUN __builtin_cpu_supports("fma")
#else
#define FUSING __attribute__((noipa))
#define CAN_RUN 1
#endif

enum { N = 64 };
double a[N * N], x[N], o[N];

FUSING void residual(double *restrict o, const double *a, const double *x, int h, int w) {
  for (int j = 0; j < w; j++) {
    double s = 0;
    for (int i = 0; i < h; i++)
      s -= x[i] * a[i * w + j];
    o[j] = s;
  }
}

int main(void) {
  for (int i = 0; i < N * N; i++)
    a[i] = x[i % N] = 1;
  x[5] = __builtin_nan("");
  if (CAN_RUN)
    residual(o, a, x, N, N);
#ifdef __x86_64__ // AArch64's instructions negate an operand, and which one is the allocator's luck.
  __builtin_printf("%f %f\n", o[0], o[N - 1]);
#endif
}
