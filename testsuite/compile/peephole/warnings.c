// A constant that the pass finds brings no new warning, however bad it would be.
// RUN: %stock -O2 -Wall -Wextra -Wsuggest-attribute=noreturn -Werror -c %s -o %t.o
// RUN: %gcc -O2 -Wall -Wextra -Wsuggest-attribute=noreturn -Werror %dump -c %s -o %t.o | FileCheck %s
#include <string.h>
char small[4];

// CHECK: REWRITE: copy
void copy(const char *from, unsigned x) {
  unsigned size = (x * (x + 1) & 1) ^ 1;
  memcpy(small, from, size * 8);
  small[size * 4] = 0;
}

// CHECK: REWRITE: never_returns
void never_returns(unsigned x) {
  if (x * (x + 1) & 1)
    return;
  __builtin_abort();
}
