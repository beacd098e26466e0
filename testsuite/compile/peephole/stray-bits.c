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

union value shared;

// Unswitching branches on the sum ahead of the loop. That does not show that y - x is 0 or 1.
TESTED void unswitched(const int *restrict is_flag, unsigned *restrict out, unsigned x, unsigned y,
                       int n) {
  for (int i = 0; i < n; i++) {
    if (is_flag[i]) {
      if (shared.flag + x == y)
        out[i + 8] = 1;
      else
        out[i + 16] = 2;
    }
    out[i] = ((y - x) >> 1) + i;
  }
}

int main(void) {
  unsigned out[32];
  shared.byte = 2;
  unswitched((const int[]){0, 0}, out, 1, 3, 2);
  CHECK(out[0] == 1);
  CHECK(viewed((const unsigned[]){1, 1}, 6, 2) == 10);
}
