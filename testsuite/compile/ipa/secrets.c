// By default a likely value is tested only if the source's timing depends on it already.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %dump -S %s -o %t.s \
// RUN:   | FileCheck %s --implicit-check-not=IPA:
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa -fplugin-arg-superopt-constant-time=ignore %dump \
// RUN:   -S %s -o %t.s | FileCheck %s --check-prefix=IGNORE
#include "Inputs/check.h"

static unsigned bit, flags, factor, stride;
unsigned public_factor;

TESTED void configure(int secret, int other) {
  bit = secret ? 2 : 1;
  flags = secret ? 3 : 1;
  stride = 2;
  if (other)
    factor = public_factor = 4;
}

#define SUM(term)                                                                                  \
  unsigned sum = 0;                                                                                \
  for (int i = 0; i < n; i++)                                                                      \
    sum += (term);                                                                                 \
  return sum;

// IGNORE-DAG: IPA: by_bit:
TESTED unsigned by_bit(const unsigned *a, int n){SUM(a[i] * bit)} // It is 4 or still 0.
                                                                  // IGNORE-DAG: IPA: by_factor:
TESTED unsigned by_factor(const unsigned *a, int n){SUM(a[i] * factor)}
// The source branches on one bit, and the other is secret.
// IGNORE-DAG: IPA: by_flags:
TESTED unsigned by_flags(const unsigned *a,
                         int n){SUM(flags & 1 ? a[i] & -(flags >> 1) : a[i] / a[i + 1])}

CALLED unsigned scale(const unsigned *a, int n, unsigned by){SUM(a[i] * by)}
// IGNORE-DAG: IPA: handed_on:
TESTED unsigned handed_on(const unsigned *a, int n) {
  return scale(a, n, public_factor) + 1;
}

// The stride may be tested, but the mask must not ride along.
struct key {
  unsigned mask;
};
TESTED void set_key(struct key *key) { key->mask = 255; }
// CHECK: IPA: masked: {{.*}} a loop has a version for stride == 2, which
TESTED void masked(unsigned *out, const unsigned *a, long n, const struct key *key) {
  for (long i = 0; i < n; i++)
    out[i] = a[i * stride] & key->mask;
}
