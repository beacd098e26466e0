// The function's symbol would convert `x` to a float, and then jump to code that expects a double.
// REQUIRES: x86_64
// RUN: %gcc -O2 -std=gnu17 -fplugin-arg-superopt-autoclone=avx2 %details %s -o %t | FileCheck %s
// RUN: %new_cpu %t

// CHECK: DECLINED: scaled: {{.*}} its promoted arguments cannot be passed on
__attribute__((noinline)) float scaled(x, count) float x; int count; {
  int total = 0;
  for (int i = 0; i < count; i++)
    total += __builtin_popcount(i);
  return x * total;
}

float (*volatile by_address)() = scaled;

int main(void) { return by_address(0.1, 2) != 0.1F; }
