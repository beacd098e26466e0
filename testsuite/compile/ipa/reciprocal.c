// Every form of the reciprocal, on the divisors and dividends where one could go wrong.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa -fplugin-arg-superopt-growth=100 %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include "Inputs/check.h"
#include <stdint.h>

enum { N = 96 };

static uint64_t seed = 88172645463325252ull;
static uint64_t next(void) {
  seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
  return seed;
}

/// Near a power of two, or of random length, and of either sign.
static uint64_t awkward(unsigned bits) {
  const uint64_t value =
      next() % 2 ? (1ull << next() % bits) + next() % 5 - 2 : next() >> (64 - bits + next() % bits);
  return next() % 2 ? value : -value;
}

// The empty assembly keeps the second loop from vectorizing, which selects other forms.
#define DIVIDERS(T, MASK, NAME)                                                                    \
  TESTED void lanes_##NAME(const T *restrict x, T *restrict q, T *restrict r, int n, T d) {        \
    for (int i = 0; i < n; i++)                                                                    \
      q[i] = (T)(x[i] & MASK) / d, r[i] = (T)(x[i] & MASK) % d;                                    \
  }                                                                                                \
  TESTED void scalar_##NAME(const T *restrict x, T *restrict q, T *restrict r, int n, T d) {       \
    for (int i = 0; i < n; i++) {                                                                  \
      q[i] = (T)(x[i] & MASK) / d, r[i] = (T)(x[i] & MASK) % d;                                    \
      __asm__ volatile("" ::: "memory");                                                           \
    }                                                                                              \
  }                                                                                                \
  __attribute__((no_superopt)) static void check_##NAME(void) {                                    \
    const unsigned bits = 8 * sizeof(T);                                                           \
    const T least = (T)(1ull << (bits - 1));                                                       \
    for (int round = 0; round < 3000; round++) {                                                   \
      const T d = round < 512 ? (T)(round - 256) : round == 512 ? least : (T)awkward(bits);        \
      if (d == 0)                                                                                  \
        continue;                                                                                  \
      T x[N], q[2][N], r[2][N];                                                                    \
      for (int i = 0; i < N; i++) {                                                                \
        const T any = i < 6 ? (T)(least + 0ull + i - 3) : i < 12 ? (T)(i - 9) : (T)awkward(bits);  \
        const uint64_t multiple = d == (T)-1 ? any : any / d * d;                                  \
        x[i] = i < N / 2 ? any : (T)(multiple + i % 3 - 1);                                        \
        x[i] += (T)-1 < 0 && d == (T)-1 && x[i] == least;                                          \
      }                                                                                            \
      lanes_##NAME(x, q[0], r[0], N, d);                                                           \
      scalar_##NAME(x, q[1], r[1], N, d);                                                          \
      for (int i = 0; i < 2 * N; i++) {                                                            \
        const T dividend = x[i / 2] & MASK;                                                        \
        EXPECT(q[i % 2][i / 2] == (T)(dividend / d) && r[i % 2][i / 2] == (T)(dividend % d));      \
      }                                                                                            \
    }                                                                                              \
  }

// CHECK-DAG: IPA: lanes_u8: {{.*}} the reciprocal of d is computed once
// CHECK-DAG: IPA: scalar_u8:
DIVIDERS(uint8_t, ~0, u8)
// CHECK-DAG: IPA: lanes_u16:
// CHECK-DAG: IPA: scalar_u16:
DIVIDERS(uint16_t, ~0, u16)
// CHECK-DAG: IPA: lanes_u32:
// CHECK-DAG: IPA: scalar_u32:
DIVIDERS(uint32_t, ~0, u32)
// CHECK-DAG: IPA: lanes_u64:
DIVIDERS(uint64_t, ~0, u64)
// CHECK-DAG: IPA: lanes_s8:
DIVIDERS(int8_t, ~0, s8)
// CHECK-DAG: IPA: lanes_s16:
DIVIDERS(int16_t, ~0, s16)
// CHECK-DAG: IPA: lanes_s32:
// CHECK-DAG: IPA: scalar_s32:
DIVIDERS(int32_t, ~0, s32)
// CHECK-DAG: IPA: lanes_s64:
DIVIDERS(int64_t, ~0, s64)
// CHECK-DAG: IPA: lanes_positive32:
// CHECK-DAG: IPA: scalar_positive32:
DIVIDERS(int32_t, INT32_MAX, positive32)
// CHECK-DAG: IPA: lanes_positive64:
DIVIDERS(int64_t, INT64_MAX, positive64)
// CHECK-DAG: IPA: lanes_bytes:
DIVIDERS(int32_t, 255, bytes)
// CHECK-DAG: IPA: lanes_halves:
DIVIDERS(uint32_t, 65535, halves)

// C widens these dividends, and the divisor need not fit their type.
#define WIDENED(T, D, NAME)                                                                        \
  TESTED void widened_##NAME(const T *restrict x, D *restrict q, D *restrict r, int n, D d) {      \
    for (int i = 0; i < n; i++)                                                                    \
      q[i] = x[i] / d, r[i] = x[i] % d;                                                            \
  }                                                                                                \
  __attribute__((no_superopt)) static void check_##NAME(void) {                                    \
    for (int round = 0; round < 3000; round++) {                                                   \
      T x[N];                                                                                      \
      D q[N], r[N], d = awkward(round % 2 ? 18 : 32);                                              \
      d += d == 0;                                                                                 \
      for (int i = 0; i < N; i++)                                                                  \
        x[i] = awkward(8 * sizeof(T));                                                             \
      widened_##NAME(x, q, r, N, d);                                                               \
      for (int i = 0; i < N; i++)                                                                  \
        EXPECT(q[i] == x[i] / d && r[i] == x[i] % d);                                              \
    }                                                                                              \
  }
// CHECK-DAG: IPA: widened_chars:
WIDENED(int8_t, int, chars)
// CHECK-DAG: IPA: widened_shorts:
WIDENED(int16_t, int, shorts)
// CHECK-DAG: IPA: widened_words:
WIDENED(uint16_t, int, words)
// CHECK-DAG: IPA: widened_mixed:
WIDENED(int16_t, unsigned, mixed)

int main(void) {
  check_chars(), check_shorts(), check_words(), check_mixed();
  check_u8(), check_u16(), check_u32(), check_u64();
  check_s8(), check_s16(), check_s32(), check_s64();
  check_positive32(), check_positive64(), check_bytes(), check_halves();
}
