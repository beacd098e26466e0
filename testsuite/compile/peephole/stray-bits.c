// GCC reads a union's bool ahead of its guard. Where the union holds something else, the bool is
// neither true nor false.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=peephole %s -o %t && %run %t
// RUN: %gcc -O3 -fplugin-arg-superopt-only=peephole %s -o %t && %run %t
#include "Inputs/twin.h"

#include <stdbool.h>

union value {
  bool flag;
  unsigned char byte;
};

static volatile int sink;

// The product is hoisted, and takes the view of the byte as a flag along.
TESTED int viewed(const unsigned *tags, unsigned char byte, int n) {
  union value value;
  value.byte = byte;
  int sum = 0;
  for (int i = 0; i < n; i++) {
    const unsigned is_byte = tags[i] & 1;
    int weight = 5;
    if (!is_byte)
      weight = value.flag + 4;
    if (tags[i] > 9)
      sink = (value.flag + 4) * n * n;
    sum += weight;
    sink = sum;
  }
  return sum;
}

int main(void) { CHECK(viewed((const unsigned[]){1, 1}, 6, 2) == 10); }
