// The first store changes the bound, so after the loop `seen` is not what it was at first.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=locality %s -o %t
// RUN: %run %t

__attribute__((noipa)) void fill(int *a, const int *h, int *o, int w, int spare) {
  for (int j = 0; j < w; j++) {
    int i = 0, next = *h, seen;
    do {
      seen = next;
      a[i * w + j] = 8;
      next = *h;
    } while (++i < seen);
    o[j] = 1000 / (seen - spare);
  }
}

enum { N = 64 };
int a[N * N] = {5}, o[N];

int main(void) { fill(a, a, o, N, 5); }
