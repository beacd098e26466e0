// Constants that reach a function through memory, and stores that keep them from it.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %dump %s -o %t > %t.dump
// RUN: FileCheck %s < %t.dump
// RUN: %run %t
#include "Inputs/check.h"

static volatile long dividend = 840;

struct shape {
  long unused[3];
  int width, height;
};

CALLED long by_address(const int *d) { return dividend / *d; }
CALLED long by_value(struct shape s) { return dividend / s.height; }
CALLED long plus_one(const int *p) {
  int t = *p + 1;
  return by_address(&t) + !p;
}

// CHECK-DAG: IPA: local: {{.*}} plus_one(*p = 6), which leads to by_address(*d = 7)
TESTED long local(void) {
  int a = 6;
  return plus_one(&a);
}

// CHECK-DAG: IPA: constant: {{.*}} plus_one(*p = 4), which leads to by_address(*d = 5)
static const struct shape shapes[] = {{{0}, 1, 2}, {{0}, 3, 4}};
TESTED long constant(void) { return plus_one(&shapes[1].height); }

// CHECK-DAG: IPA: copied: {{.*}} copy(byte 28 of s = 2), which leads to by_value(byte 28 of s = 2)
CALLED long copy(const struct shape *s) {
  struct shape own = *s;
  own.width = opaque(0);
  return by_value(own) + 1;
}
TESTED long copied(void) { return copy(shapes); }

// CHECK-DAG: IPA: zeroed: {{.*}} plus_one(*p = 0)
TESTED long zeroed(void) {
  struct shape s = {.width = 9};
  return plus_one(&s.height);
}

// In each of the rest, the first constant is not the one that the division sees.
TESTED void set(int *p, int value) { *p = value; }
TESTED long after_call(void) {
  int a = 6;
  set(&a, 3);
  return by_address(&a);
}

TESTED long one_arm(int flag) {
  int a = 6;
  if (flag)
    a = 3, opaque(0);
  return by_address(&a);
}

TESTED long later_round(int rounds) {
  int a = 6;
  long last = 0;
  while (rounds--)
    last = by_address(&a), a = 3;
  return last;
}

TESTED long one_byte(void) {
  int a = 0x103;
  ((char *)&a)[__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 1 : 2] = 0;
  return by_address(&a);
}

CALLED long store_first(const int *d, int *other) {
  *other = 3;
  return dividend / *d;
}
CALLED long both(int *p, int *other) { return *other = 3, by_address(p) + !p; }
TESTED long aliased(void) {
  int a = 6, b = 6;
  return (store_first(&a, (int *)opaque((long)&a)) + both(&b, &b)) / 2;
}

CALLED long by_volatile(const volatile int *d) { return dividend / *d; }
// RUN: not grep by_volatile %t.dump
TESTED long is_volatile(void) {
  int a = 3;
  return by_volatile(&a);
}

struct bits {
  unsigned low : 4, high : 28;
};
CALLED long by_bits(const struct bits *b) { return dividend / b->low; }
TESTED long bit_field(void) {
  union {
    unsigned word;
    struct bits bits;
  } u = {0x30000003};
  return by_bits(&u.bits);
}

int main(void) {
  EXPECT(local() == 120 && constant() == 168 && copied() == 421 && zeroed() == 840);
  EXPECT(after_call() == 280 && one_arm(1) == 280 && one_arm(0) == 140 && later_round(2) == 280);
  EXPECT(one_byte() == 280 && aliased() == 280 && is_volatile() == 280 && bit_field() == 280);
}
