// Only the last of `picks` is a row's number, so the overlap test must follow no other.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=locality %details %s -o %t | FileCheck %s
// RUN: %run %t
#define FOR(i, n) for (int i = 0; i < (n); i++)

// CHECK: DECLINED: sums: {{.*}} a store may overlap another access
__attribute__((noipa)) void sums(float *a, float **rows, long *picks, float *o, int h, int w) {
  FOR(j, w) {
    float s = 0;
    long pick = 0;
    FOR(k, h) s += a[k * w + j] * (pick = picks[k]);
    FOR(i, h) s += rows[pick + i][j];
    o[j] = s;
  }
}

enum { N = 64 };
float a[N * N], o[N], *rows[N];
long picks[N];

int main(void) {
  FOR(i, N) rows[i] = a + i * N, picks[i] = i == N - 1 ? 0 : 1L << 50;
  sums(a, rows, picks, o, N, N);
}
