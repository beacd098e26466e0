// The loop never shifts by a negative count. Ahead of it the result is zero, though GCC's range for
// it says it cannot be.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %s -o %t
// RUN: %run %t
__attribute__((noipa)) unsigned total(const unsigned *a, int n, int level) {
  int k = 7 - (level & 15);
  unsigned sum = 0;
  for (int i = 0; i < n; i++)
    if (k >= 0)
      sum += a[i] / (1000u >> k);
    else
      sum += a[i];
  return sum;
}

unsigned a[1000] = {3000};

int main(void) { return total(a, 1000, 8) != 3000 || total(a, 1000, 6) != 6; }
