// The loop never reads `flag`. Ahead of it `2 - flag` is zero, though its type says it cannot be.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %s -o %t
// RUN: %run %t
union {
  _Bool flag;
  unsigned char code;
} either;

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

int a[300];

int main(void) {
  either.code = 2;
  return sum(a, 300, 5);
}
