// The loop never reads `flag`. Ahead of it `2 - flag` is zero, though its type says it cannot be.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=ipa %s -o %t
// RUN: %run %t
union {
  _Bool flag;
  unsigned char code;
} either;

__attribute__((noipa)) void scale(unsigned *restrict a, int n) {
  for (int i = 0; i < n; i++)
    if (a[i] != 0)
      a[i] /= 2 - either.flag;
}

unsigned a[300];

int main(void) {
  either.code = 2;
  scale(a, 300);
}
