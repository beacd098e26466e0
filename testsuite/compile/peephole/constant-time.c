// Mask arithmetic is rewritten, but never into anything that jumps.
// RUN: %gcc -O2 %dump -S %s -o %t.s | FileCheck --check-prefix=DUMP --implicit-check-not='?' %s
// RUN: FileCheck %s < %t.s
// RUN: %gcc -Os -fplugin-arg-superopt-effort=max -S %s -o - | FileCheck %s
// CHECK-NOT: {{^[[:space:]]+(j[a-ln-z]|b\.?(eq|ne|cc|cs|lo|hi|ls|lt|le|gt|ge|vs|vc|mi|pl)|cbn?z|tbn?z)}}
#include <stdint.h>

// DUMP: REWRITE: choose
uint32_t choose(uint32_t secret, uint32_t a, uint32_t b) {
  uint32_t mask = (uint32_t)((int32_t)(secret | -secret) >> 31);
  return (a & mask) + (b & ~mask) + (secret * (secret + 1) & 1);
}

uint32_t signed_overflow(uint32_t a, uint32_t b) {
  return ((~a & ~b & (a + b)) | (a & b & ~(a + b))) >> 31;
}

uint8_t least(uint8_t a, uint8_t b) { return b + ((a - b) & ((a - b) >> 8)); }
