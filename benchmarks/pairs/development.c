// Pairs that stock GCC does not connect at -O2. tgt_NAME equals src_NAME wherever src_NAME is
// defined. The search was developed against these. They are model-written.
#include <stdint.h>

int32_t src_pc_trans_lt(int32_t a, int32_t b, int32_t c, int32_t d) {
  if (a < b && b < c && c < d && d - a < 3)
    return 1;
  return 0;
}
int32_t tgt_pc_trans_lt(int32_t a, int32_t b, int32_t c, int32_t d) { return 0; }

uint32_t src_pc_disjoint_add(uint32_t x, uint32_t y) {
  if ((x & y) == 0)
    return (x + y) ^ (x | y);
  return 0;
}
uint32_t tgt_pc_disjoint_add(uint32_t x, uint32_t y) { return 0; }

uint32_t src_pc_mod_small(uint32_t x, uint32_t n) {
  if (x < n)
    return x % n;
  return x;
}
uint32_t tgt_pc_mod_small(uint32_t x, uint32_t n) { return x; }

uint32_t src_pc_odd_product(uint32_t x, uint32_t y) {
  if ((x & 1) && (y & 1) && x * y == 0)
    return y;
  return x;
}
uint32_t tgt_pc_odd_product(uint32_t x, uint32_t y) { return x; }

uint64_t src_pc_room_left2(uint64_t pos, uint64_t len, uint64_t n) {
  if (pos <= len && n <= len - pos && pos + n > len)
    return 0;
  return n;
}
uint64_t tgt_pc_room_left2(uint64_t pos, uint64_t len, uint64_t n) { return n; }

uint32_t src_pc_shift_order(uint32_t a, uint32_t b) {
  if (a <= b && (a >> 3) > (b >> 3))
    return b;
  return a;
}
uint32_t tgt_pc_shift_order(uint32_t a, uint32_t b) { return a; }

uint64_t src_pc_align_noop(uint64_t x) {
  if (x & 15)
    return (x | 15) + 1;
  return x;
}
uint64_t tgt_pc_align_noop(uint64_t x) { return (x + 15) & ~(uint64_t)15; }

int32_t src_pc_mod4_even(int32_t x) {
  if (x % 10 == 3 && (x & 1) == 0)
    return 1;
  return x;
}
int32_t tgt_pc_mod4_even(int32_t x) { return x; }

uint32_t src_pc_switch_low(uint32_t x) {
  switch (x & 3) {
  case 0:
    return x + 3;
  case 1:
    return x + 2;
  case 2:
    return x + 1;
  default:
    return x;
  }
}
uint32_t tgt_pc_switch_low(uint32_t x) { return x | 3; }

uint32_t src_pc_clear_if_set(uint32_t x, uint32_t m) {
  if (x & m)
    x &= ~m;
  return x;
}
uint32_t tgt_pc_clear_if_set(uint32_t x, uint32_t m) { return x & ~m; }

uint32_t src_pc_zero_guard_mul(uint32_t x, uint32_t y) {
  if (x == 0 || y == 0)
    return 0;
  return x * y;
}
uint32_t tgt_pc_zero_guard_mul(uint32_t x, uint32_t y) { return x * y; }

int32_t src_rel_and_le_or(uint32_t x, uint32_t y) { return (x & y) <= (x | y); }
int32_t tgt_rel_and_le_or(uint32_t x, uint32_t y) { return 1; }

int32_t src_rel_div_le(uint32_t x, uint32_t y) { return x / y <= x; }
int32_t tgt_rel_div_le(uint32_t x, uint32_t y) { return 1; }

int32_t src_rel_and_eq_or(uint32_t x, uint32_t y) { return (x & y) == (x | y); }
int32_t tgt_rel_and_eq_or(uint32_t x, uint32_t y) { return x == y; }

int32_t src_rel_add_eq_or(uint32_t x, uint32_t y) { return x + y == (x | y); }
int32_t tgt_rel_add_eq_or(uint32_t x, uint32_t y) { return (x & y) == 0; }

int32_t src_rel_half_lt(uint32_t x) { return (x >> 1) < x; }
int32_t tgt_rel_half_lt(uint32_t x) { return x != 0; }

int32_t src_rel_hi_lo_lt(uint32_t a, uint32_t b) {
  if ((a >> 16) != (b >> 16))
    return (a >> 16) < (b >> 16);
  return (a & 0xffff) < (b & 0xffff);
}
int32_t tgt_rel_hi_lo_lt(uint32_t a, uint32_t b) { return a < b; }

int32_t src_rel_signed_cmp(int32_t a, int32_t b) {
  if ((a < 0) != (b < 0))
    return a < 0;
  return (uint32_t)a < (uint32_t)b;
}
int32_t tgt_rel_signed_cmp(int32_t a, int32_t b) { return a < b; }

int32_t src_rel_xorshift_zero(uint32_t x) {
  x ^= x << 13;
  x ^= x >> 17;
  return x == 0;
}
int32_t tgt_rel_xorshift_zero(uint32_t x) { return x == 0; }

uint32_t src_rel_borrow_bits(uint32_t a, uint32_t b) {
  return ((~a & b) | (~(a ^ b) & (a - b))) >> 31;
}
uint32_t tgt_rel_borrow_bits(uint32_t a, uint32_t b) { return a < b; }

uint32_t src_bit_choose_add(uint32_t m, uint32_t a, uint32_t b) { return (m & a) + (~m & b); }
uint32_t tgt_bit_choose_add(uint32_t m, uint32_t a, uint32_t b) { return ((a ^ b) & m) ^ b; }

uint32_t src_bit_half_sub(uint32_t a, uint32_t b) { return (a ^ b) - 2 * (~a & b); }
uint32_t tgt_bit_half_sub(uint32_t a, uint32_t b) { return a - b; }

uint32_t src_bit_add_minus_and(uint32_t a, uint32_t b) { return a + b - 2 * (a & b); }
uint32_t tgt_bit_add_minus_and(uint32_t a, uint32_t b) { return a ^ b; }

uint32_t src_bit_split_sum(uint32_t a, uint32_t m) { return (a & m) + (a & ~m); }
uint32_t tgt_bit_split_sum(uint32_t a, uint32_t m) { return a; }

uint32_t src_bit_consensus(uint32_t a, uint32_t b, uint32_t c) {
  return (a & b) | (~a & c) | (b & c);
}
uint32_t tgt_bit_consensus(uint32_t a, uint32_t b, uint32_t c) { return ((b ^ c) & a) ^ c; }

uint32_t src_bit_consec_even(uint32_t x) { return (x * (x + 1)) & 1; }
uint32_t tgt_bit_consec_even(uint32_t x) { return 0; }

uint32_t src_bit_lowbit_par(uint32_t a, uint32_t b) { return ((a + b) ^ (a - b)) & 1; }
uint32_t tgt_bit_lowbit_par(uint32_t a, uint32_t b) { return 0; }

uint32_t src_bit_iszero_sign(uint32_t x) { return (~x & (x - 1)) >> 31; }
uint32_t tgt_bit_iszero_sign(uint32_t x) { return x == 0; }

uint32_t src_bit_lowmask_shift(uint32_t x, uint32_t n) {
  return ((x >> n) << n) | (x & ((1u << n) - 1));
}
uint32_t tgt_bit_lowmask_shift(uint32_t x, uint32_t n) { return x; }

uint32_t src_hd01_clear_lowest(uint32_t x) { return x ? x ^ (1u << __builtin_ctz(x)) : 0; }
uint32_t tgt_hd01_clear_lowest(uint32_t x) { return x & (x - 1); }

uint32_t src_hd03_isolate_lowest(uint32_t x) { return x ? 1u << __builtin_ctz(x) : 0; }
uint32_t tgt_hd03_isolate_lowest(uint32_t x) { return x & -x; }

uint32_t src_hd05_smear_lowest(uint32_t x) { return x | ((x & -x) - 1); }
uint32_t tgt_hd05_smear_lowest(uint32_t x) { return x | (x - 1); }

uint32_t src_hd07_isolate_zero(uint32_t x) { return x == ~0u ? 0 : 1u << __builtin_ctz(~x); }
uint32_t tgt_hd07_isolate_zero(uint32_t x) { return ~x & (x + 1); }

int32_t src_hd09_abs_mul(int32_t x) { return x * ((x > 0) - (x < 0)); }
int32_t tgt_hd09_abs_mul(int32_t x) { return x < 0 ? -x : x; }

int32_t src_hd11_less_nlz(uint32_t x, uint32_t y) {
  return (x ? __builtin_clz(x) : 32) < (y ? __builtin_clz(y) : 32);
}
int32_t tgt_hd11_less_nlz(uint32_t x, uint32_t y) { return (x & ~y) > y; }

int32_t src_hd13_sign(int32_t x) {
  if (x > 0)
    return 1;
  if (x < 0)
    return -1;
  return 0;
}
int32_t tgt_hd13_sign(int32_t x) { return (x >> 31) | (x != 0); }

uint32_t src_hd15_ceil_avg(uint32_t x, uint32_t y) { return (x >> 1) + (y >> 1) + ((x | y) & 1); }
uint32_t tgt_hd15_ceil_avg(uint32_t x, uint32_t y) { return (x | y) - ((x ^ y) >> 1); }

uint32_t src_hd21_cycle3(uint32_t x) {
  if (x > 2)
    return 0;
  return (x + 1) % 3;
}
uint32_t tgt_hd21_cycle3(uint32_t x) { return x < 2 ? x + 1 : 0; }

int32_t src_hd23_popcount_zero(uint32_t x) {
  x = (x & 0x55555555) + ((x >> 1) & 0x55555555);
  x = (x & 0x33333333) + ((x >> 2) & 0x33333333);
  x = (x & 0x0f0f0f0f) + ((x >> 4) & 0x0f0f0f0f);
  x = (x & 0x00ff00ff) + ((x >> 8) & 0x00ff00ff);
  return (x & 0xffff) + (x >> 16) == 0;
}
int32_t tgt_hd23_popcount_zero(uint32_t x) { return x == 0; }

uint32_t src_hd25_mulhi(uint32_t x, uint32_t y) {
  uint32_t a = x & 0xffff, b = x >> 16, c = y & 0xffff, d = y >> 16;
  uint32_t t = b * c + ((a * c) >> 16);
  uint32_t w = a * d + (t & 0xffff);
  return b * d + (t >> 16) + (w >> 16);
}
uint32_t tgt_hd25_mulhi(uint32_t x, uint32_t y) { return (uint32_t)(((uint64_t)x * y) >> 32); }

uint32_t src_mm_other(uint32_t a, uint32_t b) { return a + b - (a < b ? a : b); }
uint32_t tgt_mm_other(uint32_t a, uint32_t b) { return a > b ? a : b; }

int32_t src_mm_min_le_max(int32_t a, int32_t b, int32_t c) {
  return (a < b ? a : b) <= (a > c ? a : c);
}
int32_t tgt_mm_min_le_max(int32_t a, int32_t b, int32_t c) { return 1; }

int32_t src_mm_abs_parity(int32_t x) { return (x < 0 ? -x : x) & 1; }
int32_t tgt_mm_abs_parity(int32_t x) { return x & 1; }

int32_t src_mm_abs_restore(int32_t x) {
  int32_t a = x < 0 ? -x : x;
  return a * ((x >> 31) | 1);
}
int32_t tgt_mm_abs_restore(int32_t x) { return x; }

int32_t src_mm_clamp_unchanged(int32_t x) {
  int32_t c = x < 0 ? 0 : x > 255 ? 255 : x;
  return c == x;
}
int32_t tgt_mm_clamp_unchanged(int32_t x) { return (uint32_t)x < 256; }

int32_t src_mm_sadd_overflow(int32_t a, int32_t b) {
  return (b > 0 && a > INT32_MAX - b) || (b < 0 && a < INT32_MIN - b);
}
int32_t tgt_mm_sadd_overflow(int32_t a, int32_t b) {
  int32_t r;
  return __builtin_add_overflow(a, b, &r);
}

int32_t src_rng_fits_shift(int32_t x) { return (x >> 15) == (x >> 31); }
int32_t tgt_rng_fits_shift(int32_t x) { return x == (int16_t)x; }

int32_t src_rng_utf8_lead(uint8_t c) { return (c & 0xe0) == 0xc0 || (c & 0xf0) == 0xe0; }
int32_t tgt_rng_utf8_lead(uint8_t c) { return (uint8_t)(c - 0xc0) < 0x30; }

int32_t src_rng_is_nan(uint32_t x) { return ((x >> 23) & 0xff) == 0xff && (x & 0x7fffff) != 0; }
int32_t tgt_rng_is_nan(uint32_t x) { return (x << 1) > 0xff000000u; }

int32_t src_rng_clz_cmp(uint32_t x) { return x == 0 || __builtin_clz(x) >= 24; }
int32_t tgt_rng_clz_cmp(uint32_t x) { return x < 256; }

int32_t src_rng_idempotent(uint32_t x) { return x * x == x; }
int32_t tgt_rng_idempotent(uint32_t x) { return x < 2; }

int32_t src_ext_sext_sub(uint32_t x) { return (int32_t)(x & 0x7f) - (int32_t)(x & 0x80); }
int32_t tgt_ext_sext_sub(uint32_t x) { return (int8_t)x; }

int64_t src_ext_join_sign(int32_t x) {
  return (int64_t)(((uint64_t)(uint32_t)(x >> 31) << 32) | (uint32_t)x);
}
int64_t tgt_ext_join_sign(int32_t x) { return x; }

uint64_t src_ext_two_word_neg(uint64_t a) {
  uint32_t lo = -(uint32_t)a;
  uint32_t hi = ~(uint32_t)(a >> 32) + (lo == 0);
  return ((uint64_t)hi << 32) | lo;
}
uint64_t tgt_ext_two_word_neg(uint64_t a) { return -a; }

uint32_t src_dm_mod_mod(uint32_t x) { return x % 100 % 10; }
uint32_t tgt_dm_mod_mod(uint32_t x) { return x % 10; }

uint32_t src_dm_round_down_mod(uint32_t x, uint32_t n) { return (x - x % n) % n; }
uint32_t tgt_dm_round_down_mod(uint32_t x, uint32_t n) { return 0; }

int32_t src_dm_mod_self(uint32_t x, uint32_t y) { return x % y == x; }
int32_t tgt_dm_mod_self(uint32_t x, uint32_t y) { return x < y; }

int32_t src_dm_floor_div(int32_t x) { return x / 4 - (x % 4 < 0); }
int32_t tgt_dm_floor_div(int32_t x) { return x >> 2; }

uint32_t src_dm_round_up(uint32_t x) {
  uint32_t r = x % 16;
  return r ? x + 16 - r : x;
}
uint32_t tgt_dm_round_up(uint32_t x) { return (x + 15) & ~15u; }

int32_t src_dm_is_odd_signed(int32_t x) { return x % 2 == 1 || x % 2 == -1; }
int32_t tgt_dm_is_odd_signed(int32_t x) { return x & 1; }

int32_t src_phi_sorted_gap(int32_t a, int32_t b) {
  if (a > b) {
    int32_t t = a;
    a = b;
    b = t;
  }
  return a == b;
}
int32_t tgt_phi_sorted_gap(int32_t a, int32_t b) { return a == b; }

int32_t src_phi_width_class(uint32_t x) {
  uint32_t n = x < 0x100 ? 8 : x < 0x10000 ? 16 : 31;
  return (x >> n) <= 1;
}
int32_t tgt_phi_width_class(uint32_t x) { return 1; }

uint32_t src_phi_xor_pair(int32_t c, uint32_t a, uint32_t b) {
  uint32_t p = c ? a : b, q = c ? b : a;
  return p ^ q;
}
uint32_t tgt_phi_xor_pair(int32_t c, uint32_t a, uint32_t b) { return a ^ b; }

uint32_t src_phi_eq_select(uint32_t a, uint32_t b) {
  uint32_t r;
  if ((a & b) == 0)
    r = a + b;
  else
    r = a | b;
  return r;
}
uint32_t tgt_phi_eq_select(uint32_t a, uint32_t b) { return a | b; }

uint32_t src_id_rot_wide(uint32_t x, uint32_t n) {
  uint64_t d = ((uint64_t)x << 32) | x;
  return (uint32_t)(d >> (n & 31));
}
uint32_t tgt_id_rot_wide(uint32_t x, uint32_t n) { return (x >> (n & 31)) | (x << (-n & 31)); }

uint32_t src_id_bswap_xor(uint32_t x) {
  uint32_t t = x ^ ((x >> 16) | (x << 16));
  t &= 0xff00ffffu;
  return ((x >> 8) | (x << 24)) ^ (t >> 8);
}
uint32_t tgt_id_bswap_xor(uint32_t x) { return __builtin_bswap32(x); }

int32_t src_id_pop_pair(uint32_t x) { return __builtin_popcount(x) + __builtin_popcount(~x); }
int32_t tgt_id_pop_pair(uint32_t x) { return 32; }

int32_t src_id_ctz_neg(uint32_t x) { return __builtin_ctz(x & -x); }
int32_t tgt_id_ctz_neg(uint32_t x) { return __builtin_ctz(x); }

uint32_t src_id_top_bit(uint32_t x) { return x >> (31 - __builtin_clz(x)); }
uint32_t tgt_id_top_bit(uint32_t x) { return 1; }

uint32_t src_pr89847_low_bits(uint32_t x) { return (x * 63 + 1005) & 31; }
uint32_t tgt_pr89847_low_bits(uint32_t x) { return (13 - x) & 31; }

uint32_t src_pr121682_subset_sub(uint32_t x, uint32_t y) {
  if ((x & y) != y)
    return x & ~y;
  return x - y;
}
uint32_t tgt_pr121682_subset_sub(uint32_t x, uint32_t y) { return x & ~y; }
