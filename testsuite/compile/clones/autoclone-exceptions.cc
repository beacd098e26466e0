// GCC takes a dispatcher never to throw, so autoclone leaves alone a function that may.
// REQUIRES: x86_64
// RUN: %gxx -O2 -fplugin-arg-superopt-autoclone=avx2 %details %s -o %t | FileCheck %s
// RUN: %new_cpu %t
// RUN: %gxx -O2 -fPIC -fplugin-arg-superopt-autoclone=avx2 %details %s -o %t | FileCheck %s
// RUN: %new_cpu %t

#define COUNT_BITS(total) for (int i = 0; i < count; i++) total += __builtin_popcount(i)

// CHECK-DAG: DECLINED: {{.*}}throws{{.*}} it may throw an exception
__attribute__((noinline)) int throws(int count) {
  int total = 0;
  COUNT_BITS(total);
  if (total > 3)
    throw total;
  return total;
}

struct Copied {
  int total = 0;
  Copied() = default;
  Copied(const Copied &other) : total(other.total + 1) {}
};

// CHECK-DAG: AUTOCLONE: {{.*}}by_value
Copied by_value(Copied value, int count) {
  COUNT_BITS(value.total);
  return value;
}

int main(int argc, char **) {
  try {
    throws(argc + 3);
  } catch (int total) {
    return total != 4 || by_value(Copied(), argc + 3).total != 5;
  }
  return 1;
}
