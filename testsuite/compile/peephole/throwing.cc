// With -fnon-call-exceptions a division can throw, so it stays even if its result is not needed.
// REQUIRES: x86_64
// RUN: %gxx -O2 -fnon-call-exceptions -fno-delete-dead-exceptions %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include <csignal>

// CHECK: REWRITE: _Z6unusedjj
[[gnu::noipa]] unsigned unused(unsigned x, unsigned y) {
  const unsigned quotient = x / y;
  return quotient * (quotient + 1) & 1;
}

int main() {
  std::signal(SIGFPE, [](int) { throw 1; });
  try {
    return 1 + unused(1, 0);
  } catch (int) {
    return 0;
  }
}
