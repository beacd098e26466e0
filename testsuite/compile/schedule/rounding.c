// GCC fuses the product and the sum in the scalar loop, and would not in a vectorized block.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=schedule %details %s -o %t | FileCheck %s
// RUN: %stock -O2 %s -o %t.stock && %run %t.stock > %t.expected && %run %t | diff - %t.expected
// RUN: %gcc -O2 %usual_core -ffp-contract=off -fplugin-arg-superopt-only=schedule %dump -S %s -o %t.s | grep 'SCHEDULE: energy'
#ifdef __x86_64__
#define FUSING __attribute__((noipa, target("fma,tune=haswell")))
#define CAN_RUN __builtin_cpu_supports("fma")
#else
#define FUSING __attribute__((noipa))
#define CAN_RUN 1
#endif

// CHECK: DECLINED: energy: {{.*}} could be rounded otherwise
FUSING double energy(unsigned x, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++) {
    x = x * 1664525 + 1013904223;
    double u = (int)x * 1.1e-9;
    sum += u * u;
  }
  return sum;
}

int main(void) {
  for (int n = 40; n < 200 && CAN_RUN; n++)
    __builtin_printf("%a\n", energy(n, n));
}
