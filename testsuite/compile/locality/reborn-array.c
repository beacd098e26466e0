// GCC computes `p` once for both lives of `m`. Before version 15 it then takes `m` for dead in the
// second, and would give its place in the frame to a buffer.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=locality %s -o %t
// RUN: %run %t
#define FOR(i, n) for (int i = 0; i < (n); i++)

enum { H = 32, W = 64 };
int a[H * W];

__attribute__((noipa)) int first(const int *p) { return *p; }

__attribute__((noipa)) int sums(int y, int rounds) {
  int total = 0;
  FOR(k, rounds) {
    int m[2 * H * W];
    int *p = &m[y * W];
    if (k == 0) {
      FOR(j, W) p[j] = j;
      total += first(p);
    } else {
      FOR(j, W) {
        int s = k;
        FOR(i, H) p[i * W + j] = s += a[i * W + j];
      }
      total += first(p);
    }
  }
  return total;
}

int main(void) {
  FOR(i, H * W) a[i] = 1;
  return sums(0, 2) != 2;
}
