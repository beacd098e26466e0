// The loop never shifts by a negative count. Ahead of it the result is zero, though GCC's range for
// it says it cannot be.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %s -o %t
// RUN: %run %t
__attribute__((noipa)) unsigned total(const unsigned *a, int n, int level) {
  int k = 7 - (level & 15);
  unsigned sum = 0;
  for (unsigned i = 0; i < n; i++) {
    if (k >= 0 && i % (1000u >> k) == 0)
      sum = sum * 3 + 1;
    sum += a[i];
  }
  return sum;
}

unsigned a[1000] = {5};

int main(void) { return total(a, 1000, 8) != 5 || total(a, 1000, 6) != 19; }
