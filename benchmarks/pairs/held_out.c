// More pairs of the same kinds, written after the search and without running it on them. They are
// model-written. tgt_NAME equals src_NAME wherever src_NAME is defined.
#include <stdint.h>

// Conditions on the path
int32_t src_sandwich(int32_t a, int32_t b, int32_t c) {
  if (a <= b && b <= c && c <= a && a + b != 2 * c)
    return 7;
  return b;
}
int32_t tgt_sandwich(int32_t a, int32_t b, int32_t c) { return b; }

uint32_t src_subset_order(uint32_t x, uint32_t y) {
  if ((x | y) == y && x > y)
    return 0;
  return y;
}
uint32_t tgt_subset_order(uint32_t x, uint32_t y) { return y; }

uint64_t src_set_if_clear(uint64_t x, uint64_t m) {
  if ((x & m) != m)
    x |= m;
  return x;
}
uint64_t tgt_set_if_clear(uint64_t x, uint64_t m) { return x | m; }

uint32_t src_round_down_guard(uint32_t x) {
  if (x % 64)
    x -= x % 64;
  return x;
}
uint32_t tgt_round_down_guard(uint32_t x) { return x & ~63u; }

uint32_t src_div_small(uint32_t x, uint32_t n) {
  if (x >= n)
    return 0;
  return x / n;
}
uint32_t tgt_div_small(uint32_t x, uint32_t n) { return 0; }

uint32_t src_toggle_branch(uint32_t x) {
  if (x & 8)
    return x - 8;
  return x + 8;
}
uint32_t tgt_toggle_branch(uint32_t x) { return x ^ 8; }

uint16_t src_switch_mirror(uint16_t x) {
  switch (x & 3) {
  case 0: return x + 3;
  case 1: return x + 1;
  case 2: return x - 1;
  default: return x - 3;
  }
}
uint16_t tgt_switch_mirror(uint16_t x) { return x ^ 3; }

uint64_t src_tail_fits(uint64_t start, uint64_t end, uint64_t n) {
  if (start < end && n < end - start && start + n >= end)
    return 1;
  return start;
}
uint64_t tgt_tail_fits(uint64_t start, uint64_t end, uint64_t n) { return start; }

uint32_t src_skip_zero_shift(uint32_t x, uint32_t n) {
  if (x == 0)
    return 0;
  return x << (n & 31);
}
uint32_t tgt_skip_zero_shift(uint32_t x, uint32_t n) { return x << (n & 31); }

// Relations
int32_t src_xor_le_or(uint64_t x, uint64_t y) { return (x ^ y) <= (x | y); }
int32_t tgt_xor_le_or(uint64_t x, uint64_t y) { return 1; }

int32_t src_xor_eq_add(uint32_t x, uint32_t y) { return (x ^ y) == (x | y) - (x & y); }
int32_t tgt_xor_eq_add(uint32_t x, uint32_t y) { return 1; }

int32_t src_rem_below(uint32_t x, uint32_t y) { return x % y <= x; }
int32_t tgt_rem_below(uint32_t x, uint32_t y) { return 1; }

int32_t src_halves_equal(uint64_t a, uint64_t b) {
  return (uint32_t)a == (uint32_t)b && a >> 32 == b >> 32;
}
int32_t tgt_halves_equal(uint64_t a, uint64_t b) { return a == b; }

int32_t src_bytes_greater(uint16_t a, uint16_t b) {
  return a >> 8 > b >> 8 || (a >> 8 == b >> 8 && (a & 255) > (b & 255));
}
int32_t tgt_bytes_greater(uint16_t a, uint16_t b) { return a > b; }

uint32_t src_carry_bits(uint32_t a, uint32_t b) { return ((a & b) | ((a | b) & ~(a + b))) >> 31; }
uint32_t tgt_carry_bits(uint32_t a, uint32_t b) { return a + b < a; }

int32_t src_gray_zero(uint64_t x) { return (x ^ x >> 1 ^ x >> 5) != 0; }
int32_t tgt_gray_zero(uint64_t x) { return x != 0; }

int32_t src_quotient_zero(uint32_t x, uint32_t y) { return x - x % y == 0; }
int32_t tgt_quotient_zero(uint32_t x, uint32_t y) { return x < y; }

// Bits
uint32_t src_or_by_parts(uint32_t a, uint32_t b) { return (a & ~b) + (~a & b) + (a & b); }
uint32_t tgt_or_by_parts(uint32_t a, uint32_t b) { return a | b; }

uint64_t src_sum_by_or(uint64_t a, uint64_t b) { return 2 * (a | b) - (a ^ b); }
uint64_t tgt_sum_by_or(uint64_t a, uint64_t b) { return a + b; }

uint32_t src_majority(uint32_t a, uint32_t b, uint32_t c) {
  return (a & b & ~c) | (a & ~b & c) | (~a & b & c) | (a & b & c);
}
uint32_t tgt_majority(uint32_t a, uint32_t b, uint32_t c) { return (a & b) | (c & (a | b)); }

uint32_t src_square_bit(uint32_t x) { return x * x & 2; }
uint32_t tgt_square_bit(uint32_t x) { return 0; }

uint32_t src_nonzero_sign(uint32_t x) { return ((x | -x) >> 31) ^ 1; }
uint32_t tgt_nonzero_sign(uint32_t x) { return x == 0; }

uint32_t src_field_twice(uint32_t x) { return ((x >> 4 & 15) << 4) + ((x >> 8 & 15) << 8); }
uint32_t tgt_field_twice(uint32_t x) { return x & 0xff0; }

uint64_t src_low_mask(uint64_t x) { return x ? (x & -x) - 1 : ~0ull; }
uint64_t tgt_low_mask(uint64_t x) { return ~x & (x - 1); }

uint32_t src_set_lowest_zero(uint32_t x) { return x == ~0u ? x : x | 1u << __builtin_ctz(~x); }
uint32_t tgt_set_lowest_zero(uint32_t x) { return x | (x + 1); }

uint32_t src_mask_to_lowest(uint32_t x) { return (2u << __builtin_ctz(x)) - 1; }
uint32_t tgt_mask_to_lowest(uint32_t x) { return x ^ (x - 1); }

uint32_t src_floor_average(uint32_t x, uint32_t y) { return (x >> 1) + (y >> 1) + (x & y & 1); }
uint32_t tgt_floor_average(uint32_t x, uint32_t y) { return (x & y) + ((x ^ y) >> 1); }

int32_t src_one_bit(uint32_t x) { return x == 0 || __builtin_clz(x) + __builtin_ctz(x) == 31; }
int32_t tgt_one_bit(uint32_t x) { return (x & (x - 1)) == 0; }

uint32_t src_count_down(uint32_t x) { return x > 3 ? 0 : (x + 3) % 4 + 1 & 3; }
uint32_t tgt_count_down(uint32_t x) { return x > 3 ? 0 : x; }

// Minima, maxima and overflow
int32_t src_min_plus_max(int32_t a, int32_t b, int32_t c) {
  return (a < b ? a : b) ^ (a > b ? a : b) ^ a;
}
int32_t tgt_min_plus_max(int32_t a, int32_t b, int32_t c) { return b; }

uint32_t src_min_by_difference(uint32_t a, uint32_t b) { return a - (a > b ? a - b : 0); }
uint32_t tgt_min_by_difference(uint32_t a, uint32_t b) { return a < b ? a : b; }

int32_t src_abs_square(int32_t x) { return (x < 0 ? -x : x) * (x < 0 ? -x : x) - x * x; }
int32_t tgt_abs_square(int32_t x) { return 0; }

int32_t src_clamp_changed(int32_t x) { return (x < -128 ? -128 : x > 127 ? 127 : x) != x; }
int32_t tgt_clamp_changed(int32_t x) { return (uint32_t)x + 128 > 255; }

int32_t src_sub_overflow(int32_t a, int32_t b) {
  return (b < 0 && a > INT32_MAX + b) || (b > 0 && a < INT32_MIN + b);
}
int32_t tgt_sub_overflow(int32_t a, int32_t b) {
  int32_t r;
  return __builtin_sub_overflow(a, b, &r);
}

int32_t src_wide_overflow(int32_t a, int32_t b) {
  int64_t sum = (int64_t)a + b;
  return sum > INT32_MAX || sum < INT32_MIN;
}
int32_t tgt_wide_overflow(int32_t a, int32_t b) {
  int32_t r;
  return __builtin_add_overflow(a, b, &r);
}

// Ranges
int32_t src_surrogate(uint32_t c) { return (c & ~0x3ffu) == 0xd800 || (c & ~0x3ffu) == 0xdc00; }
int32_t tgt_surrogate(uint32_t c) { return c - 0xd800 < 0x800; }

int32_t src_is_infinite(uint64_t x) { return (x >> 52 & 0x7ff) == 0x7ff && x << 12 == 0; }
int32_t tgt_is_infinite(uint64_t x) { return x << 1 == 0xffeull << 52; }

int32_t src_ctz_aligned(uint32_t x) { return x == 0 || __builtin_ctz(x) >= 4; }
int32_t tgt_ctz_aligned(uint32_t x) { return (x & 15) == 0; }

int32_t src_fits_byte(int32_t x) { return x >> 7 == 0 || x >> 7 == -1; }
int32_t tgt_fits_byte(int32_t x) { return x == (int8_t)x; }

int32_t src_tens_digit(uint32_t x) { return x / 10 == 3 || x / 10 == 4; }
int32_t tgt_tens_digit(uint32_t x) { return x - 30 < 20; }

// Extensions
int32_t src_sign_by_branch(uint32_t x) { return x & 0x8000 ? (x & 0xffff) - 0x10000 : x & 0xffff; }
int32_t tgt_sign_by_branch(uint32_t x) { return (int16_t)x; }

uint64_t src_two_word_increment(uint64_t a) {
  uint32_t lo = (uint32_t)a + 1, hi = (uint32_t)(a >> 32) + (lo == 0);
  return (uint64_t)hi << 32 | lo;
}
uint64_t tgt_two_word_increment(uint64_t a) { return a + 1; }

uint64_t src_two_word_shift(uint64_t a) {
  uint32_t lo = a, hi = a >> 32;
  return (uint64_t)(hi << 3 | lo >> 29) << 32 | (uint32_t)(lo << 3);
}
uint64_t tgt_two_word_shift(uint64_t a) { return a << 3; }

uint32_t src_shift_with_sign(uint32_t x) { return x >> 5 | (x >> 31 ? 0xf8000000 : 0); }
uint32_t tgt_shift_with_sign(uint32_t x) { return (int32_t)x >> 5; }

// Division
uint32_t src_minutes(uint32_t x) { return x % 3600 % 60; }
uint32_t tgt_minutes(uint32_t x) { return x % 60; }

int32_t src_positive_modulo(int32_t x) { return (x % 8 + 8) % 8; }
int32_t tgt_positive_modulo(int32_t x) { return x & 7; }

uint32_t src_ceiling_blocks(uint16_t x) { return x / 32 + (x % 32 != 0); }
uint32_t tgt_ceiling_blocks(uint16_t x) { return (x + 31u) >> 5; }

uint32_t src_padding(uint32_t x) { return x % 8 ? 8 - x % 8 : 0; }
uint32_t tgt_padding(uint32_t x) { return -x & 7; }

uint32_t src_parity_of_digit(uint32_t x) { return x % 10 & 1; }
uint32_t tgt_parity_of_digit(uint32_t x) { return x & 1; }

// Phis
uint32_t src_swapped_sum(uint32_t a, uint32_t b, int32_t c) {
  if (c > 3) {
    uint32_t t = a;
    a = b;
    b = t;
  }
  return a * b;
}
uint32_t tgt_swapped_sum(uint32_t a, uint32_t b, int32_t c) { return a * b; }

int32_t src_size_class(uint32_t n) {
  uint32_t room = n <= 16 ? 16 : n <= 256 ? 256 : ~0u;
  return n <= room;
}
int32_t tgt_size_class(uint32_t n) { return 1; }

uint32_t src_equal_arm(uint32_t a, uint32_t b) { return a == b ? 2 * a : a + b; }
uint32_t tgt_equal_arm(uint32_t a, uint32_t b) { return a + b; }

// Idioms
uint32_t src_swap_by_rotates(uint32_t x) {
  return ((x << 8 | x >> 24) & 0x00ff00ff) + ((x >> 8 | x << 24) & 0xff00ff00) - x + x;
}
uint32_t tgt_swap_by_rotates(uint32_t x) { return __builtin_bswap32(x); }

uint32_t src_rotate_by_product(uint32_t x) {
  uint64_t p = (uint64_t)x * 128;
  return (uint32_t)p + (uint32_t)(p >> 32);
}
uint32_t tgt_rotate_by_product(uint32_t x) { return x << 7 | x >> 25; }

int32_t src_ctz_by_popcount(uint32_t x) { return 31 - __builtin_clz(x & -x); }
int32_t tgt_ctz_by_popcount(uint32_t x) { return __builtin_ctz(x); }

int32_t src_popcount_parts(uint32_t a, uint32_t m) {
  return __builtin_popcount(a & m) + __builtin_popcount(a & ~m) == 0;
}
int32_t tgt_popcount_parts(uint32_t a, uint32_t m) { return a == 0; }

uint32_t src_low_product(uint32_t x) { return (x * 257 + 511) & 255; }
uint32_t tgt_low_product(uint32_t x) { return (x - 1) & 255; }
