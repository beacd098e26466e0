// A vector loop would read these elements from the usual address space.
// REQUIRES: x86_64
// RUN: %gcc -O2 -fplugin-arg-superopt-only=locality %details -S %s -o %t | FileCheck %s
#define FOR(i, n) for (long i = 0; i < (n); i++)

struct pixel {
  unsigned char r, g, b, a;
};

// CHECK-DAG: DECLINED: copied: {{.*}} it reads another address space
void copied(struct pixel *restrict o, const __seg_gs struct pixel *restrict from, int *restrict a,
            long h, long w) {
  FOR(j, w) {
    o[j] = from[j];
    FOR(i, h) a[i * w + j]++;
  }
}

extern const __seg_gs int table[256];

// CHECK-DAG: DECLINED: looked_up: {{.*}} it reads another address space
void looked_up(int *restrict o, const int *restrict a, long h, long w) {
  FOR(j, w) {
    int s = 0;
    FOR(i, h) s += table[a[i * w + j]];
    o[j] = s;
  }
}
