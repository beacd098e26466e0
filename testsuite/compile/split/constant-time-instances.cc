// A template's instances share their places in the source, but not their tests.
// RUN: %gxx -std=c++17 -O2 -fplugin-arg-superopt-only=split %details -S %s -o %t.s > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// CHECK: DECLINED: {{.*}}may be meant to run in constant time

template <bool may_stop> static int contains(const unsigned char *a, unsigned char key, int n) {
  int found = 0;
  for (int i = 0; i < n; i++) {
    found |= a[i] == key;
    if constexpr (may_stop)
      if (found)
        break;
  }
  return found;
}

template <bool may_stop> static unsigned increment(unsigned char *a, int n) {
  unsigned carry = 1;
  for (int i = 0; i < n; i++) {
    a[i] = carry += a[i];
    carry >>= 8;
    if (may_stop && !carry)
      break;
  }
  return carry;
}

// The order in which the instances are compiled must not matter.
int contains_public(const unsigned char *a, int key, int n) { return contains<true>(a, key, n); }
int contains_secret(const unsigned char *a, int key, int n) { return contains<false>(a, key, n); }
unsigned increment_secret(unsigned char *a, int n) { return increment<false>(a, n); }
unsigned increment_public(unsigned char *a, int n) { return increment<true>(a, n); }
