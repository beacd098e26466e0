// References, members, containers, templates and exceptions.
// RUN: %gxx -O2 -fplugin-arg-superopt-only=ipa %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include "Inputs/check.h"
#include <algorithm>
#include <vector>

struct Ring {
  unsigned size;
  // CHECK-DAG: IPA: _ZNK4Ring4wrap{{.*}} size == 12
  TESTED void wrap(std::vector<unsigned> &positions) const {
    for (unsigned &position : positions)
      position %= size;
  }
  TESTED Ring() : size(12) {}
};

// CHECK-DAG: IPA: _Z5scale{{.*}} the reciprocal
TESTED void scale(std::vector<long> &values, long d) {
  std::transform(values.begin(), values.end(), values.begin(), [d](long x) { return x / d; });
}

static int unwound;
struct Counter {
  ~Counter() { ++unwound; }
};

template <class T> __attribute__((noinline)) T checked(T x, const T &d) {
  if (d == 0 || x < 0)
    throw x;
  return x / d;
}
CALLED int relay(int x, int a, int b) {
  Counter counter;
  return checked(x, a * b);
}
// CHECK-DAG: IPA: _Z5starti: {{.*}}(a = 2, b = 5), which leads to _Z7checked{{.*}}(*d = 10)
TESTED int start(int x) try { return relay(x, 2, 5); } catch (int thrown) {
  return thrown;
}

int main() {
  std::vector<unsigned> positions(50, 100);
  Ring().wrap(positions);
  std::vector<long> values(50, -100);
  scale(values, 7);
  EXPECT(positions[49] == 4 && values[49] == -14);
  EXPECT(start(100) == 10 && start(-3) == -3 && unwound == 2);
}
