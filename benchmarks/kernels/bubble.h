/* Bubble sort, timed with the making of its data. Define N, REPETITIONS and ELEMENT(i) first.
   hand selects the address, which is always legal. alt always stores, which in general is not. */
#include "kernel.h"

K void kernel_src(int *a, int n) {
  for (int i = n - 1; i > 0; i--)
    for (int j = 0; j < i; j++)
      if (a[j] > a[j + 1]) {
        int t = a[j];
        a[j] = a[j + 1];
        a[j + 1] = t;
      }
}
K void kernel_hand(int *a, int n) {
  int dummy[2];
  for (int i = n - 1; i > 0; i--) {
    int x = a[0];
    for (int j = 0; j < i; j++) {
      int y = a[j + 1];
      volatile int *p = SEL(x > y, a + j, dummy);
      p[0] = y;
      p[1] = x;
      x = x > y ? x : y;
    }
  }
}
K void kernel_alt(int *a, int n) {
  for (int i = n - 1; i > 0; i--) {
    int x = a[0];
    for (int j = 0; j < i; j++) {
      int y = a[j + 1];
      a[j] = x > y ? y : x;
      x = x > y ? x : y;
    }
    a[i] = x;
  }
}

static int out[N];
static void fill(void) {
  for (int i = 0; i < N; i++)
    out[i] = ELEMENT(i);
}
static void set_up(void) {}
#define CALL(k) (fill(), k(out, N), out[N / 2])
#define HAS_ALT
#include "timed.h"
