// The helper's products would be fused too, once it is inlined along with its caller.
// REQUIRES: x86_64
// RUN: %gcc -O3 %dump %s -o %t | FileCheck %s
// RUN: objdump -d %t > %t.code && not grep vfm %t.code
// CHECK: DIRECT: twice: no resolver is left{{$}}
#define ROUND r = ((((r * x + y) * y - x) * r - y) * x + 0.3) * y + 0.7

static void polynomial(double *p) {
  double x = p[0], y = p[1], r = x;
  ROUND;
  ROUND;
  *p = r;
}

__attribute__((target_clones("default", "popcnt"))) static inline void twice(double *p) {
  polynomial(p);
  polynomial(p + 2);
}

__attribute__((target("fma"))) void fusing(double *p) { twice(p); }

int main(void) {}
