// The loops never read `flag`, which is 2 though its type says that it cannot be.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %s -o %t
// RUN: %run %t
union {
  _Bool flag;
  unsigned char code;
} either;

// Ahead of the loop the divisor is zero.
__attribute__((noipa)) int sum(int *restrict a, int n, unsigned k) {
  int s = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] != 0 && k % (2 - either.flag) != 0) {
      s = s * a[i] + 7;
      k = a[i];
    }
    s += a[i];
  }
  return s;
}

// A guard `k <= flag` would tell GCC that `k >> 1` is zero.
__attribute__((noipa)) int halves(int *restrict a, int n, unsigned k) {
  int s = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] != 0 && k > either.flag) {
      s = s * a[i] + 7;
      k = a[i];
    }
    s += a[i] + (k >> 1);
  }
  return s;
}

int a[300];

int main(void) {
  either.code = 2;
  return sum(a, 300, 5) != 0 || halves(a, 300, 2) != 300;
}
