// The bytes of a big-endian constant are not those of the numbers in its initializer.
// RUN: %gcc -O2 -Wno-scalar-storage-order -fplugin-arg-superopt-only=ipa %s -o %t
// RUN: %run %t
#include "Inputs/check.h"

struct __attribute__((scalar_storage_order("big-endian"))) header {
  unsigned magic, length;
};
static const struct header headers[] = {{0x01000002, 0}, {0x03000004, 0}};

CALLED unsigned by_first_byte(const void *bytes, unsigned count) {
  unsigned total = 0;
  for (unsigned i = 0; i < count; i++)
    total += i / *(const unsigned char *)bytes;
  return total;
}
TESTED unsigned first(unsigned count) { return by_first_byte(&headers[0], count); }
TESTED unsigned second(unsigned count) { return by_first_byte(&headers[1], count); }

int main(void) { EXPECT(first(6) == 15 && second(6) == 3); }
