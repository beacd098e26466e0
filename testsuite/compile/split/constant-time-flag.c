// With its flag off, each loop runs to the end and branches on no data.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %dump -S %s -o %t.s | not grep SPLIT:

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
