// A load comes before the store that changes it, but after the loop its last value is used.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=locality %dump %s -o %t | FileCheck %s
// RUN: %run %t

// CHECK: LOCALITY: loaded:
__attribute__((noipa)) void loaded(int *a, int *o, const int *p, long w, long h) {
  for (long j = 0; j < w; j++) {
    int seen;
    long i = 0;
    do {
      seen = *p;
      a[i * w + j] = seen + 1;
    } while (++i < h);
    o[j] = 1000 / seen;
  }
}

__attribute__((noipa)) void reloaded(int *a, const int *h, int *o, int w, int spare) {
  for (int j = 0; j < w; j++) {
    int i = 0, next = *h, left, bound;
    do {
      bound = next;
      left = bound - spare;
      a[i * w + j] = 8 + left * i;
      next = *h;
    } while (++i < bound);
    o[j] = 1000 / left;
  }
}

enum { N = 64 };
int a[N * N], b[N * N] = {5}, o[N];

int main(void) {
  loaded(a, o, a, N, N);
  reloaded(b, b, o, N, 5);
}
