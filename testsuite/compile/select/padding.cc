// A copy to a base class leaves out its padding, where other members live. A copy of the whole type
// through a selected address would not.
// RUN: %gxx -std=c++17 -O2 -fplugin-arg-superopt-only=select %details -c %s -o %t.o | FileCheck %s
#include <new>

class Base {
  long wide;
  char narrow;
};
struct Derived : Base {
  char mark;
};

Base bases[4096];
Derived objects[4096];

// CHECK: DECLINED: build: {{.*}}no plain address
extern "C" void build(const int *wanted, int n) {
  for (int i = 0; i < n; i++)
    if (wanted[i])
      new (objects + i) Derived{bases[i], char(i)};
}
