// Steps modulo a constant are affine only where the source's arithmetic cannot wrap.
// RUN: %gcc -O3 -fplugin-arg-superopt-only=schedule %details %s -o %t > %t.dump
// RUN: FileCheck %s < %t.dump && FileCheck %s --check-prefix=NONE < %t.dump
// RUN: %run %t
#include "Inputs/loops.h"

// CHECK-DAG: SCHEDULE: polynomial: {{.*}}modulo 1000000007)
LOOP(polynomial, {
  long h = 0;
  for (int i = 0; i < n; i++)
    h = (h * 131 + text[i]) % 1000000007;
  return h;
})

// The first product may wrap, so that iteration runs as it did.
// CHECK-DAG: SCHEDULE: lehmer: {{.*}}modulo 2147483647)
LOOP(lehmer, {
  u64 h = x;
  for (int i = 0; i < n; i++)
    out[i] = h = h * 48271 % 2147483647;
  return h;
})

// CHECK-DAG: SCHEDULE: large_product: {{.*}}modulo 4294967291)
LOOP(large_product, {
  u32 h = x;
  for (int i = 0; i < n; i++)
    h = (u64)h * words[i] % 4294967291;
  return h;
})

// CHECK-DAG: SCHEDULE: adler: {{.*}}modulo 65521)
LOOP(adler, {
  u32 a = 1, b = 0;
  for (int i = 0; i < n; i++) {
    a = (a + text[i]) % 65521;
    b = (b + a) % 65521;
  }
  return b << 16 | a;
})

// NONE-NOT: SCHEDULE: product_wraps:
LOOP(product_wraps, {
  u32 h = 0;
  for (int i = 0; i < n; i++)
    h = (h * 131 + text[i]) % 1000000007;
  return h;
})

// NONE-NOT: SCHEDULE: sum_wraps:
LOOP(sum_wraps, {
  u64 h = 0;
  for (int i = 0; i < n; i++)
    h = (h * 131 + longs[i]) % 1000000007;
  return h;
})

// NONE-NOT: SCHEDULE: negative_input:
LOOP(negative_input, {
  long h = 0;
  for (int i = 0; i < n; i++)
    h = (h * 131 + (signed char)text[i]) % 1000000007;
  return h;
})

// NONE-NOT: SCHEDULE: negative_start:
LOOP(negative_start, {
  long h = (int)x;
  for (int i = 0; i < n; i++)
    h = (h * 131 + text[i]) % 1000000007;
  return h;
})

// NONE-NOT: SCHEDULE: two_moduli:
LOOP(two_moduli, {
  u64 h = 0;
  for (int i = 0; i < n; i++)
    h = (h * 131 % 1000003 + text[i]) % 65521;
  return h;
})
