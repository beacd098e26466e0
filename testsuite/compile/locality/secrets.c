// No run-time test looks at a value that the source uses only as data.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=locality %details -S %s -o %t > %t.dump
// RUN: FileCheck %s --implicit-check-not=LOCALITY: < %t.dump
#define FOR(i, n) for (int i = 0; i < (n); i++)

// The test would be that the sum of the keys does not wrap.
// CHECK-DAG: DECLINED: stream: {{.*}} a run-time test would branch on data
void stream(unsigned *restrict a, unsigned *restrict o, unsigned char k, unsigned char l, int n) {
  unsigned x = (unsigned char)(k + l);
  FOR(j, n) {
    FOR(i, n) o[i * n + j] = a[i * n + j] ^ x;
    x += 77;
  }
}

// The test would be that the two keys are equal.
// CHECK-DAG: DECLINED: rekeyed: {{.*}} a value passes from one iteration of the outer loop
void rekeyed(unsigned *a, unsigned *o, unsigned key, unsigned *next_key, int n) {
  FOR(j, n) {
    FOR(i, n) o[i * n + j] = a[i * n + j] ^ key;
    key = *next_key;
  }
}
