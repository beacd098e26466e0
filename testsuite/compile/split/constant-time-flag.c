// With its flag off, each loop runs to the end and branches on no data. So must the split loop: it
// tests the flag first.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %dump -S %s -o %t.s > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump

unsigned long power(unsigned long base, unsigned long exponent, int bits, int is_public) {
  unsigned long result = 1;
  for (int i = 0; i < bits; i++, exponent >>= 1, base *= base) {
    if (is_public)
      if (exponent == 0)
        break;
    result ^= (result ^ result * base) & -(exponent & 1);
  }
  return result;
}

int contains(const unsigned char *a, unsigned char key, int n, int is_public) {
  int found = 0;
  for (int i = 0; i < n; i++) {
    if (is_public && found)
      break;
    found |= a[i] == key;
  }
  return found;
}

#define SEARCH(name, parameter, short_cut)                                                         \
  unsigned name(const unsigned *a, unsigned key, int n, parameter) {                               \
    unsigned found = 0, at = 0;                                                                    \
    for (int i = 0; i < n; i++) {                                                                  \
      short_cut;                                                                                   \
      unsigned hit = (a[i] == key) & ~found;                                                       \
      at |= i & -hit, found |= hit;                                                                \
    }                                                                                              \
    return at;                                                                                     \
  }

// CHECK-DAG: SPLIT: joined: {{.*}} once {{.*}}is_public != 0
SEARCH(joined, int is_public, if (is_public && found) continue)
// CHECK-DAG: SPLIT: negated: {{.*}} once {{.*}}is_secret
SEARCH(negated, int is_secret, if (is_secret || !found); else continue)
// CHECK-DAG: SPLIT: in_memory: {{.*}} once {{.*}}*is_public != 0
SEARCH(in_memory, const int *is_public, if (*is_public && found) continue)
void trace(void);
// CHECK-DAG: SPLIT: branch: {{.*}} once verbose != 0 && found
SEARCH(branch, int verbose, if (verbose) if (!found) trace())
#define MODES case 2: at ^= 1; break; case 7: at += 5; break; case 9: at *= 3; break;
// CHECK-DAG: SPLIT: in_case: {{.*}} once mode == 1 && found != 0,
SEARCH(in_case, int mode, switch (mode) { MODES case 1: if (found) continue; })
SEARCH(by_default, int mode, switch (mode) { MODES default: if (found) continue; })

// CHECK-DAG: SPLIT: range: {{.*}} index where is_public != 0 && {{.*}}, or where is_public == 0{{$}}
unsigned range(const unsigned *a, int used, int n, int is_public) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++) {
    if (is_public && i >= used)
      continue;
    sum += a[i] & (i - used) >> 31;
  }
  return sum;
}
