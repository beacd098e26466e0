// The x87 adds up steps that are too small for a float, so equal bits do not mean rest.
// REQUIRES: x86_64
// RUN: %gcc -O2 -mfpmath=387 -fplugin-arg-superopt-only=split %details -S %s -o %t > %t.dump
// RUN: not grep 'g repeats' %t.dump
float ramp(float *a, int n, float g, float step, float top) {
  for (int i = 0; i < n; i++) {
    g += step;
    if (g > top)
      g = top;
    a[i] *= g;
  }
  return g;
}
