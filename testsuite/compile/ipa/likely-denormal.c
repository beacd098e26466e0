// With flush-to-zero a denormal equals zero, so a test would not show that a global holds it.
// RUN: %gcc -O2 %dump -c %s -o %t.o | not grep IPA:

double scale;

void set(void) { scale = 0x1p-1023; }

void divide(double *restrict a, int n) {
  for (int i = 0; i < n; i++)
    a[i] /= scale;
}
