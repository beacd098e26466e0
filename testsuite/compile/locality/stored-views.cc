// A structure is stored from an expression that is neither a load nor a name. GCC 12's own
// vectorizer crashes on the first.
// RUN: %gxx -O2 -fno-tree-vectorize -fplugin-arg-superopt-only=locality %details -S %s -o %t > %t.dump
// RUN: FileCheck %s < %t.dump
#define FOR(i, n) for (int i = 0; i < (n); i++)

struct Pixel {
  unsigned char r, g, b, a;
};

// CHECK: DECLINED: cast: {{.*}} it stores a part or a view of a value
extern "C" void cast(unsigned *__restrict a, Pixel *__restrict o, int h, int w) {
  FOR(j, w) FOR(i, h) o[i * w + j] = __builtin_bit_cast(Pixel, a[i * w + j] + 1);
}

void look_up(unsigned *__restrict a, Pixel *__restrict o, int h, int w) {
  FOR(j, w) FOR(i, h) o[i * w + j] = (*(const Pixel(*)[4]) "abcdefghijklmnop")[a[i * w + j] & 3];
}
