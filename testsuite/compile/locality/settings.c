// The new nest vectorizes at -O2, draws no warning, and heeds the user's settings.
// RUN: %gcc -O2 -Wall -Wextra -Werror -fopt-info-vec=%t.vec %dump -S %s -o %t | FileCheck %s
// RUN: grep -q 'loop vectorized' %t.vec
// RUN: %stock -O2 -fopt-info-vec -S %s -o %t 2>&1 | not grep 'loop vectorized'
// RUN: %gcc -O3 -Wall -Wextra -Warray-bounds=2 -Werror -S %s -o %t && not grep APP %t
// RUN: %gcc -O2 -Wframe-larger-than=512 -Werror -S %s -o %t
// RUN: %gcc -O2 -Wstack-usage=512 -Werror -S %s -o %t
// RUN: %gcc -O2 -Wlarger-than=512 -Werror -S %s -o %t
// RUN: %gcc -Os %dump -S %s -o %t | not grep LOCALITY:
// RUN: %gcc -O2 -ftrapv %dump -S %s -o %t | not grep LOCALITY:
// RUN: %gcc -O2 -fsanitize=address %dump -S %s -o %t | not grep LOCALITY:
// RUN: %gcc -O2 -fplugin-arg-superopt-limit=0 -S %s -o %t && %stock -O2 -S %s -o - | diff - %t

// CHECK: LOCALITY: sums:
void sums(int h, int w, const float a[h][w], float *o) {
  for (int j = 0; j < w; j++) {
    float s = 0;
    for (int i = 0; i < h; i++)
      s += a[i][j];
    o[j] = s;
  }
}

// CHECK-NOT: LOCALITY: recursive:
void recursive(int h, int w, const float a[h][w], float *o) {
  if (h > 9)
    recursive(h - 1, w, a, o + w);
  for (int j = 0; j < w; j++) {
    float s = 0;
    for (int i = 0; i < h; i++)
      s += a[i][j];
    o[j] = s;
  }
}

#define SUMS                                                                                       \
  for (int j = 0; j < w; j++) {                                                                    \
    float s = 0;                                                                                   \
    for (int i = 0; i < h; i++)                                                                    \
      s += a[i][j];                                                                                \
    o[j] = s;                                                                                      \
  }

// Neither of these is changed.
// RUN: %gcc -O2 %details -S %s -o %t > %t.dump
// RUN: grep -q 'DECLINED: ping: .* too much of the stack' %t.dump
// RUN: grep -q 'DECLINED: calls_back: .* too much of the stack' %t.dump
int pong(int h, int w, const float a[h][w], float *o);

__attribute__((noinline)) int ping(int h, int w, const float a[h][w], float *o) {
  SUMS
  return h > 9 ? pong(h - 1, w, a, o) ^ h : 0;
}

__attribute__((noinline)) int pong(int h, int w, const float a[h][w], float *o) {
  return ping(h, w, a, o + w) * 3;
}

int calls_back(int h, int w, const float a[h][w], float *o, int (*visit)(void)) {
  SUMS
  return visit() * 3;
}
