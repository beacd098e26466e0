// A bool that only an untaken arm uses may hold any byte. GCC folds `c ? b : 1` to `!c | b`.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include "../traps/Inputs/trap.h"

#include <stdbool.h>
#include <string.h>

enum { N = 4000, STRAY = 0x42 };

struct optional {
  int has;
  bool value;
};

union either {
  bool truth;
  unsigned char byte;
} shared = {.byte = STRAY};

TESTED long copied(struct optional *a, int *o, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++) {
    struct optional x = a[i];
    a[i].value = false;
    bool r = true;
    if (x.has) {
      r = x.value;
      *o++ = i;
    }
    sum += r;
  }
  return sum;
}

TESTED long viewed(const unsigned char *bytes, const int *has, int *o, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++) {
    unsigned char byte = bytes[i];
    bool r = true;
    if (has[i]) {
      r = (union either){.byte = byte}.truth;
      *o++ = i;
    }
    sum += r;
  }
  return sum;
}

TESTED long hoisted(const int *has, int *o, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++) {
    bool r = true;
    if (has[i] > 0) {
      *o++ = i;
      if (has[i + 1] > 1) {
        r = shared.truth;
        *o++ = 1;
      }
    }
    sum += r;
  }
  return sum;
}

TESTED long masked(const int *has, int *o, int n, int mask) {
  long sum = 0;
  for (int i = 0; i < n; i++) {
    int r = 1;
    if (has[i] > 0) {
      *o++ = i;
      if (has[i + 1] > 1) {
        r = shared.truth & mask;
        *o++ = 1;
      }
    }
    sum += r;
  }
  return sum;
}

static __attribute__((noinline)) long passed(struct optional x, const int *has, int *o, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++) {
    bool r = true;
    if (has[i] < x.has) {
      r = x.value;
      *o++ = i;
    }
    sum += r;
  }
  return sum;
}

TESTED long pass(const struct optional *x, const int *has, int *o, int n) {
  return passed(*x, has, o, n);
}

// CHECK: SELECT: loaded_in_arm:
TESTED long loaded_in_arm(const struct optional *a, int *o, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++) {
    bool r = true;
    if (a[i].has) {
      r = a[i].value;
      *o++ = i;
    }
    sum += r;
  }
  return sum;
}

__attribute__((optimize("O0"))) int main(void) {
  static struct optional a[N];
  static unsigned char bytes[N];
  static int has[N + 1], o[N];
  memset(a, STRAY, sizeof a);
  for (int i = 0; i < N; i++) {
    a[i].has = has[i] = i != 0 && rand() & 1;
    bytes[i] = has[i] ? 1 : STRAY;
    if (has[i])
      a[i].value = true;
  }
  CHECK(loaded_in_arm(a, o, N) == N);
  CHECK(pass(a, has, o, N) == N);
  CHECK(viewed(bytes, has, o, N) == N);
  CHECK(hoisted(has, o, N) == N);
  CHECK(masked(has, o, N, 0xfe) == N);
  CHECK(copied(a, o, N) == N);
}
