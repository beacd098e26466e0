/* One partition step of quicksort, on doubles. */
#include "kernel.h"

K long kernel_src(double *a, size_t n, double pivot) {
  size_t i = 0;
  for (size_t j = 0; j < n; j++)
    if (a[j] < pivot) {
      double t = a[i];
      a[i++] = a[j];
      a[j] = t;
    }
  return i;
}
K long kernel_hand(double *a, size_t n, double pivot) {
  size_t i = 0;
  double none;
  for (size_t j = 0; j < n; j++) {
    double x = a[j], t = a[i];
    int c = x < pivot;
    *SEL(c, a + i, &none) = x;
    *SEL(c, a + j, &none) = t;
    i += c;
  }
  return i;
}

enum { N = 1 << 17, REPETITIONS = 400 };
static double in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = rnd() % 1000;
}
#define CALL(k) (memcpy(out, in, sizeof in), k(out, N, 500))
#include "timed.h"
