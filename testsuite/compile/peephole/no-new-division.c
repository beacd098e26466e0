// The source multiplies the secret, since the time of a division depends on its operands.
// RUN: %gcc -Os -S %s -o - | FileCheck %s
// CHECK: {{^[[:space:]]+u?div}}
// CHECK-NOT: {{^[[:space:]]+u?div}}
unsigned tenths(unsigned known, unsigned secret) {
  return known / 10 + (unsigned)(secret * 0xcccccccdULL >> 35);
}
