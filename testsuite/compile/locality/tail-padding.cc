// A store to a base must spare `c`, which lies in its padding. GCC's own ivopts widens it.
// RUN: %gxx -std=c++17 -O2 -fno-ivopts -fplugin-arg-superopt-only=locality %s -o %t
// RUN: %run %t
#include <new>
#define FOR(i, n) for (int i = 0; i < (n); i++)

struct Base {
  Base() {}
  int x;
  char y;
};

struct Whole : Base {
  char c;
  int rest[20];
};

__attribute__((noipa)) void extend(Whole *o, const Base *a, int h, int w) {
  FOR(j, w) FOR(i, h) new (&o[i * w + j]) Whole{a[i * w + j]};
}

enum { H = 600, W = 16 };
Base a[H * W];
Whole o[H * W];

int main() {
  __builtin_memset(static_cast<void *>(a), 9, sizeof a);
  extend(o, a, H, W);
  return o[3].c;
}
