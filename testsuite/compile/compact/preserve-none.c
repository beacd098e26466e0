// This convention passes arguments in r12 to r15.
// REQUIRES: x86_64
// RUN: %gcc -Os -fplugin-arg-superopt-only=compact %s -o %t && %run %t

#if __has_attribute(preserve_none)
#define CONVENTION __attribute__((preserve_none))
#else
#define CONVENTION
#endif

__attribute__((noipa)) int step(int x) { return x * 3 + 1; }

__attribute__((noipa)) CONVENTION int mix(int x, int y) {
  x += step(x), y ^= step(y), x += step(y);
  return x - y;
}

int main(void) { return mix(8, 4) != 52; }
