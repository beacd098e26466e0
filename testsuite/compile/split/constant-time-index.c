// A test that runs only at some values of the index shows nothing of the other iterations. So no
// loop here may stop at the first match.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %dump -S %s -o %t.s > %t.dump
// RUN: FileCheck %s --implicit-check-not='once found' < %t.dump

#define SEARCH(name, verdict)                                                                      \
  unsigned name(const unsigned *a, unsigned key, int n) {                                          \
    unsigned found = 0, at = 0;                                                                    \
    for (int i = 0; i < n; i++) {                                                                  \
      unsigned hit = (a[i] == key) & ~found;                                                       \
      at |= i & -hit, found |= hit;                                                                \
      verdict;                                                                                     \
    }                                                                                              \
    return at;                                                                                     \
  }

void missing(void);
// CHECK: SPLIT: last: {{.*}} each range of the index
SEARCH(last, if (i == n - 1 && !found) at = -1)
SEARCH(each_block, if ((i & 255) == 255 && !found) missing())
