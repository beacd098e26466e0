// Versions for the likely values of globals and fields. Each also runs with another value.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %dump %s -o %t > %t.dump
// RUN: FileCheck %s < %t.dump
// RUN: FileCheck %s --check-prefix=NEVER < %t.dump
// RUN: %run %t
#include "Inputs/check.h"

enum { N = 40 };

static int modulus, taps, varying, changing, mask;
static volatile int shared;
int public_divisor, public_factor;
static int factor;
static float unit;
static struct {
  int stride, mode;
} format;
struct table {
  int size;
};
struct key {
  int bits;
} usual_key = {255};

TESTED void configure(struct table *table, int count, int large) {
  modulus = changing = shared = public_divisor = 7;
  taps = count + 1;
  format.stride = 2, format.mode = 1;
  table->size = large ? 16 : 5;
  varying = large ? 7 : opaque(9);
  mask = 255;
  factor = public_factor = 4;
  unit = 0.5f;
}
/// A store that the pass cannot see.
TESTED void poke(int *place, int value) { *place = value; }
TESTED void change(void) { poke(&changing, 3); }

#define SUM(name, parameters, term)                                                                \
  TESTED int name parameters {                                                                     \
    int sum = 0;                                                                                   \
    for (int i = 0; i < n; i++)                                                                    \
      sum += (term);                                                                               \
    return sum;                                                                                    \
  }

// CHECK-DAG: IPA: remainders: {{.*}} a loop has a version for modulus == 7, which fixes a divisor
SUM(remainders, (const int *a, int n), a[i] % modulus)

// CHECK-DAG: IPA: strided: {{.*}} stride == 2
SUM(strided, (const int *a, int n), a[i * format.stride])

// CHECK-DAG: IPA: moded: {{.*}} mode == 1, which fixes a branch in a loop
SUM(moded, (const int *a, int n), format.mode == 1 ? a[i] : a[i] / a[1])

// CHECK-DAG: IPA: buckets: {{.*}} size == 16
// CHECK-DAG: IPA: buckets: {{.*}} size == 5
SUM(buckets, (const int *a, int n, const struct table *table), a[i] % table->size)

// CHECK-DAG: IPA: windows: {{.*}} taps == 3, which fixes a loop's count
TESTED int windows(const int *a, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < taps; j++)
      sum += a[i + j];
  return sum;
}

// CHECK-DAG: IPA: in_place: {{.*}} a loop has a version for size == 16
TESTED void in_place(int *a, int n, const struct table *table) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] % table->size + 3;
}

// The mask is read before the loop, but not tested.
// CHECK-DAG: IPA: keyed: {{.*}} a loop has a version for size == 16, which
TESTED void keyed(int *a, int n, const struct table *table, const struct key *key) {
  for (int i = 0; i < n; i++)
    a[i] = (a[i] & key->bits) % table->size;
}

// CHECK-DAG: IPA: single: {{.*}} a division has a version for public_divisor == 7
TESTED int single(int x) { return x / public_divisor; }

// NEVER-NOT: factor ==
SUM(scaled, (const int *a, int n), a[i] * factor)

// CHECK-DAG: IPA: in_units: {{.*}} unit == 5.0e-1, which fixes a divisor
SUM(in_units, (const int *a, int n), (int)(a[i] / unit))

CALLED int total(const int *a, int n, int d) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] / d;
  return sum;
}
// CHECK-DAG: IPA: handed_on: {{.*}} calls a version total(d = 8) behind a test
TESTED int handed_on(const int *a, int n) { return total(a, n, modulus + 1) + 1; }

// Another file may store a secret here, and the source does not branch on it.
SUM(secretly_scaled, (const int *a, int n), a[i] * public_factor)
// NEVER-NOT: varying ==
SUM(unknown, (const int *a, int n), a[i] % varying)
// NEVER-NOT: shared ==
SUM(is_volatile, (const int *a, int n), a[i] % shared)
// NEVER-NOT: IPA: changed: {{.*}} a loop has
SUM(changed, (const int *a, int n), (change(), a[i] % changing))
// Mask arithmetic gains no branch.
// NEVER-NOT: mask ==
SUM(masked, (const int *a, int n), a[i] & mask)

__attribute__((no_superopt)) int main(void) {
  int a[2 * N];
  for (int i = 0; i < 2 * N; i++)
    a[i] = i;
  struct table table;
  EXPECT(remainders(a, 0) == 0 && windows(a, N) == 0 && buckets(a, 0, NULL) == 0);
  configure(&table, 2, 1);
  EXPECT(remainders(a, N) == 115 && strided(a, N) == 1560 && moded(a, N) == 780);
  EXPECT(buckets(a, N, &table) == 268 && windows(a, N) == 2460 && single(70) == 10);
  EXPECT(unknown(a, N) == 115 && is_volatile(a, N) == 115 && changed(a, N) == 39);
  EXPECT(masked(a, N) == 780 && scaled(a, N) == 3120 && secretly_scaled(a, N) == 3120);
  EXPECT(in_units(a, N) == 1560 && handed_on(a, N) == 81);
  configure(&table, 2, 0);
  EXPECT(buckets(a, N, &table) == 80);

  poke(&modulus, 2), poke(&format.stride, 1), poke(&taps, 1), poke(&public_divisor, 10);
  poke(&table.size, 2);
  EXPECT(remainders(a, N) == 20 && strided(a, N) == 780 && windows(a, N) == 780);
  EXPECT(buckets(a, N, &table) == 20 && single(70) == 7 && handed_on(a, N) == 248);

  table.size = 16;
  in_place(a, N, &table);
  EXPECT(a[N - 1] == 10);
  // Halfway, the loop changes its own divisor from 16 to 3.
  for (int i = 0; i < N; i++)
    a[i] = i == N / 2 ? 16 : 100;
  in_place(a, N, (struct table *)(a + N / 2));
  EXPECT(a[0] == 7 && a[N - 1] == 4);

  for (int i = 0; i < N; i++)
    a[i] = 31;
  keyed(a, N, &table, &(struct key){29});
  EXPECT(a[0] == 13 && a[N - 1] == 13);
  a[N / 2] = 22;
  keyed(a, N, &table, (struct key *)(a + N / 2));
  EXPECT(a[0] == 4 && a[N / 2] == 6 && a[N - 1] == 4);
}
