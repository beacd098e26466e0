// Constant-time code stays so. The secrets are marked as undefined, and valgrind then objects to
// each jump and each address that depends on them. No function may add to what it objects to with
// stock GCC, which now and then makes a jump of a mask itself.
// REQUIRES: native, valgrind
// RUN: %fresh
// RUN: leaks() { "$@" -idirafter /usr/include %s -o program && valgrind -q --read-inline-info=no --num-callers=1 --log-file=log ./program; }
// RUN: for flags in -Os -O2 '-O3 -flto'; do \
// RUN:   leaks %stock $flags > stock && leaks %gcc $flags > plugin && FileCheck %s < plugin && \
// RUN:   not grep -vxFf stock plugin || exit 1; done
//
// The checks can fail: these two are wrong in the source,
// CHECK: leaks: early_exit
// CHECK: leaks: look_up
// and the plugin adds a leak once it is allowed to.
// RUN: leaks %gcc -O3 -flto -fplugin-arg-superopt-constant-time=ignore > plugin
// RUN: grep -vxFf stock plugin
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <valgrind/memcheck.h>

#define TESTED __attribute__((noipa))
// A split loop may first look at its state after 256 iterations.
enum { N = 1024, SIDE = 256 };
typedef uint32_t u32;
typedef uint64_t u64;

static struct {
  uint8_t a[N], b[N];
  u32 x[N], y[N], grid[SIDE][SIDE], out[SIDE][SIDE];
  u32 word, bit;
} secret;
static u32 table[N];
static volatile int length = N;
static volatile u64 sink;

TESTED int early_exit(const uint8_t *a, const uint8_t *b, int n) {
  for (int i = 0; i < n; i++)
    if (a[i] != b[i])
      return 0;
  return 1;
}

TESTED u32 look_up(const u32 *t, u32 k) { return t[k % N]; }

// Comparisons, whose state settles at the first difference.
TESTED int differ(const uint8_t *a, const uint8_t *b, int n) {
  uint8_t difference = 0;
  for (int i = 0; i < n; i++)
    difference |= a[i] ^ b[i];
  return difference != 0;
}

TESTED int all_equal(const u32 *x, const u32 *y, int n) {
  int equal = 1;
  for (int i = 0; i < n; i++)
    equal &= x[i] == y[i];
  return equal;
}

TESTED int order(const uint8_t *a, const uint8_t *b, int n) {
  int result = 0, done = 0;
  for (int i = 0; i < n; i++) {
    int less = (a[i] - b[i]) >> 8, more = (b[i] - a[i]) >> 8;
    result |= (less - more) & ~done;
    done |= less | more;
  }
  return result;
}

TESTED u32 padding_start(const uint8_t *a, int n) {
  u32 found = 0, at = 0;
  for (int i = 0; i < n; i++) {
    u32 is_zero = a[i] == 0;
    at |= i & -(is_zero & ~found);
    found |= is_zero;
  }
  return at;
}

// Selects, which are shorter or quicker as jumps.
TESTED u32 select_word(u32 bit, u32 x, u32 y) { return (x & -(bit & 1)) | (y & ~-(bit & 1)); }

TESTED uint8_t select_byte(u32 k, uint8_t a, uint8_t b) { return b ^ ((a ^ b) & -(k > 9)); }

TESTED u32 select_loaded(u32 k, const u32 *x, const u32 *y) {
  u32 mask = -(k != 0);
  return (*x & mask) | (*y & ~mask);
}

TESTED u64 select_costly(u32 k, u64 x, u64 y) { return (x * x * x / 1000003) * (k == 7) + y; }

TESTED u32 reduce_once(u32 x) {
  u32 less = x - 3329;
  return less + (3329 & -(less >> 31));
}

// Scans, which one load would do.
TESTED u32 scan(const u32 *t, u32 k, int n) {
  u32 result = 0;
  for (int i = 0; i < n; i++)
    result |= t[i] & -((u32)i == k);
  return result;
}

TESTED void scan_rows(u32 *restrict row, u32 (*grid)[SIDE], u32 k, int n) {
  for (int column = 0; column < n; column++)
    for (int i = 0; i < n; i++)
      row[column] |= grid[i][column] & -((u32)i == k);
}

TESTED void clear_from(u32 *x, u32 k, int n) {
  for (int i = 0; i < n; i++)
    x[i] &= -((u32)i < k);
}

// Stores that often change nothing.
TESTED void store_at(u32 *x, u32 k, u32 value, int n) {
  for (int i = 0; i < n; i++)
    x[i] ^= (x[i] ^ value) & -((u32)i == k);
}

TESTED void swap_if(u32 *restrict x, u32 *restrict y, u32 bit, int n) {
  for (int i = 0; i < n; i++) {
    u32 change = (x[i] ^ y[i]) & -(bit & 1);
    x[i] ^= change, y[i] ^= change;
  }
}

TESTED void sort_pass(u32 *x, int n) {
  for (int i = 0; i + 1 < n; i++) {
    u32 change = (x[i] ^ x[i + 1]) & -(x[i] > x[i + 1]);
    x[i] ^= change, x[i + 1] ^= change;
  }
}

TESTED void transpose_if(u32 (*out)[SIDE], u32 (*grid)[SIDE], u32 bit, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      out[j][i] ^= (out[j][i] ^ grid[i][j]) & -(bit & 1);
}

// Recurrences, whose exponent runs out or whose carry dies.
TESTED u64 power(u64 base, u64 exponent, int bits) {
  u64 result = 1;
  for (int i = 0; i < bits; i++, exponent >>= 1, base *= base)
    result ^= (result ^ result * base) & -(exponent & 1);
  return result;
}

TESTED u64 carryless_product(u64 x, u64 y) {
  u64 result = 0;
  for (int i = 0; i < 64; i++, y >>= 1)
    result ^= (x << i) & -(y & 1);
  return result;
}

TESTED void increment(uint8_t *a, int n) {
  u32 carry = 1;
  for (int i = 0; i < n; i++, carry >>= 8)
    a[i] = carry += a[i];
}

TESTED u64 authenticate(const u32 *x, u64 key, int n) {
  u64 tag = 0;
  for (int i = 0; i < n; i++)
    tag = tag * key + x[i];
  return tag;
}

TESTED u32 crc(const uint8_t *a, int n) {
  u32 sum = ~0U;
  for (int i = 0; i < n; i++) {
    sum ^= a[i];
    for (int bit = 0; bit < 8; bit++)
      sum = sum >> 1 ^ (0xEDB88320 & -(sum & 1));
  }
  return sum;
}

// Arguments and globals with only two values, for each of which there could be a version.
static __attribute__((noinline)) void add_times(u32 *x, u32 factor, int n) {
  for (int i = 0; i < n; i++)
    x[i] += x[(i + 1) % N] * factor;
}

TESTED void add_if(u32 *x, u32 k, int n) { add_times(x, k > 5, n), add_times(x, k & 1, n); }

static __attribute__((noinline)) u64 ladder(u64 x, u32 exponent, u32 bit, int bits) {
  x = x * x + (x & -(u64)bit);
  return bits == 0 ? x : ladder(x, exponent >> 1, exponent & 1, bits - 1) ^ bit;
}

TESTED u64 climb(u64 x, u32 exponent) { return ladder(x, exponent, 1, 6); }

static u32 key_mask;
TESTED void set_key(u32 k) { key_mask = -(k & 1); }
TESTED void apply_key(u32 *x, int n) {
  for (int i = 0; i < n; i++)
    x[i] ^= x[i] * x[i] & key_mask;
}

// One loop for public and secret data, whose short cuts a flag turns off.
TESTED u32 trace_search(const u32 *x, u32 key, int n, int is_public) {
  u32 found = 0, at = 0;
  for (int i = 0; i < n; i++) {
    u32 hit = (x[i] == key) & ~found;
    if (is_public && !found)
      putchar('.');
    at |= i & -hit, found |= hit;
  }
  return at;
}

TESTED u32 skip_tail(const u32 *t, int used, int n, int is_public) {
  u32 sum = 0;
  for (int i = 0; i < n; i++) {
    if (is_public)
      if (i >= used)
        continue;
    sum += t[i] & (i - used) >> 31;
  }
  return sum;
}

// This one branches on its data, but must read to the end all the same.
TESTED int differ_by_if(const uint8_t *a, const uint8_t *b, int n) {
  int differs = 0;
  for (int i = 0; i < n; i++)
    if (a[i] != b[i])
      differs = 1;
  return differs;
}

#define WATCH(function, ...)                                                                       \
  do {                                                                                             \
    VALGRIND_MAKE_MEM_UNDEFINED(&secret, sizeof secret);                                           \
    unsigned before = VALGRIND_COUNT_ERRORS;                                                       \
    __VA_ARGS__;                                                                                   \
    if (VALGRIND_COUNT_ERRORS != before)                                                           \
      puts("leaks: " #function);                                                                   \
  } while (0)
#define VALUE(function, ...) WATCH(function, sink = function(__VA_ARGS__))
#define EFFECT(function, ...) WATCH(function, function(__VA_ARGS__))

int main(void) {
  const int n = length;
  uint8_t *a = secret.a, *b = secret.b;
  u32 *x = secret.x, *y = secret.y;
  VALUE(early_exit, a, b, n);
  VALUE(look_up, table, secret.word);
  VALUE(differ, a, b, n);
  VALUE(all_equal, x, y, n);
  VALUE(order, a, b, n);
  VALUE(padding_start, a, n);
  VALUE(select_word, secret.bit, *x, *y);
  VALUE(select_byte, secret.word, *a, *b);
  VALUE(select_loaded, secret.word, x, y);
  VALUE(select_costly, secret.word, *x, *y);
  VALUE(reduce_once, secret.word);
  VALUE(scan, table, secret.word, n);
  EFFECT(scan_rows, x, secret.grid, secret.word, n / (N / SIDE));
  EFFECT(clear_from, x, secret.word, n);
  EFFECT(store_at, x, secret.word, *y, n);
  EFFECT(swap_if, x, y, secret.bit, n);
  EFFECT(sort_pass, x, n);
  EFFECT(transpose_if, secret.out, secret.grid, secret.bit, n / (N / SIDE));
  VALUE(power, *x, secret.word, n);
  VALUE(carryless_product, *x, *y);
  EFFECT(increment, a, n);
  VALUE(authenticate, x, secret.word, n);
  VALUE(crc, a, n);
  EFFECT(add_if, x, secret.word, n);
  VALUE(climb, *x, secret.word);
  EFFECT(set_key, secret.word);
  EFFECT(apply_key, x, n);
  VALUE(trace_search, x, secret.word, n, 0);
  VALUE(skip_tail, table, secret.word, n, 0);

  static uint8_t zeros[N], ones[N];
  memset(ones, 1, N);
  VALGRIND_MAKE_MEM_NOACCESS(ones + N - 32, 32);
  const unsigned before = VALGRIND_COUNT_ERRORS;
  sink = differ_by_if(zeros, ones, n);
  if (VALGRIND_COUNT_ERRORS == before)
    puts("stops early: differ_by_if");
}
