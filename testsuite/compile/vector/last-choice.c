// GCC 12.2's vector loop gives the least or greatest of the values set, not the last (PR114027).
// RUN: %gcc -O2 -fplugin-arg-superopt-only=vector %s -o %t
// RUN: %run %t

#define KERNEL(name, step)                                                                         \
  __attribute__((noipa)) void name(int *a, int *b, int *last, int rows, int width) {               \
    for (int j = 0; j < rows; j++, a += width, b += width) {                                       \
      int s = 1;                                                                                   \
      for (int i = 0; i < width; i++) {                                                            \
        int x = a[i], y = b[i];                                                                    \
        step;                                                                                      \
      }                                                                                            \
      last[j] = s;                                                                                 \
    }                                                                                              \
  }

KERNEL(either, if (x) s = 2; if (y) s = -2)
KERNEL(sign, if (x) s = x > 0 ? 2 : -2)
KERNEL(place, if (x) s = 2; if (y) s = i)

int a[64], b[64];

int main(void) {
  __typeof__(either) *kernels[] = {either, sign, place};
  a[5] = -1, b[11] = 1, a[22] = 1;
  for (int k = 0; k < 3; k++) {
    int last;
    kernels[k](a, b, &last, 1, 64);
    if (last != 2)
      return 1;
  }
  return 0;
}
