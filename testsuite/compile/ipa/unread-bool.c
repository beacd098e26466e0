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

// GCC merges the load with the store's value in a phi.
__attribute__((noipa)) void scale_merged(unsigned *restrict a, int n, int is_set) {
  if (is_set)
    either.flag = 1;
  for (int i = 0; i < 300; i++)
    if (a[i] != 0)
      a[i] /= (n & 1) + 2 - either.flag;
}

unsigned a[300];

int main(void) {
  either.code = 2;
  scale(a, 300);
  scale_merged(a, 0, 0);
}
