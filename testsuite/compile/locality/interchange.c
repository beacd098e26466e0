// The outer loop moves inside, with buffers for what passes between the loops.
// RUN: %gcc -O2 -ffp-contract=off -fplugin-arg-superopt-only=locality %details %s -lm -o %t > %t.dump
// RUN: FileCheck %s < %t.dump
// RUN: %run %t
// RUN: %gcc -O3 -ffp-contract=off -fcompare-debug %s -lm -o %t && %run %t
#include "Inputs/nests.h"

// CHECK-DAG: LOCALITY: fill: {{.*}} the outer loop moves innermost; 1 access stops striding
NEST(fill, int, {
  FOR(j, w) FOR(i, h) o[i * p + j] = 3 * i + j;
  return 0;
})

// CHECK-DAG: LOCALITY: mean: {{.*}} in strips of {{.*}}, 4 rows at a time{{.*}} overlap test
NEST(mean, float, {
  FOR(j, w) {
    float s = 0;
    FOR(i, h) s += a[i * p + j];
    o[j] = s / (h + 1);
  }
  return 0;
})

// CHECK-DAG: LOCALITY: standardize:
NEST(standardize, double, {
  FOR(j, w) {
    double mean = 0, spread = 1;
    FOR(i, h) mean += o[i * p + j];
    mean /= h + 1;
    FOR(i, h) spread += (o[i * p + j] - mean) * (o[i * p + j] - mean);
    spread = __builtin_sqrt(spread);
    FOR(i, h) o[i * p + j] = (o[i * p + j] - mean) / spread;
  }
  return 0;
})

// CHECK-DAG: LOCALITY: maximum:
NEST(maximum, float, {
  FOR(j, w) {
    o[j] = 0;
    FOR(i, h) if (a[i * p + j] > o[j]) o[j] = a[i * p + j];
  }
  return 0;
})

// CHECK-DAG: LOCALITY: heaviest:
NEST(heaviest, int, {
  int best = 0, at = -1;
  FOR(j, w) {
    int s = 0;
    FOR(i, h) s += a[i * p + j];
    if (s > best)
      best = s, at = j;
  }
  return best + at;
})

// CHECK-DAG: LOCALITY: total:
NEST(total, int, {
  int s = 5;
  FOR(j, w) FOR(i, h) if (a[i * p + j] > 9) s += a[i * p + j];
  return s;
})

// CHECK-DAG: LOCALITY: summed_area:
NEST(summed_area, unsigned, {
  FOR(j, w - 1) FOR(i, h) o[i * p + j + 1] += o[i * p + j] + o[(i - 1) * p + j + 1];
  return 0;
})

// CHECK-DAG: LOCALITY: clamped:
NEST(clamped, uint8_t, {
  FOR(x, w) FOR(y, h) {
    int s = 0;
    for (int t = y - p % 3; t <= y + 2; t++)
      s += a[(t < 0 ? 0 : t >= h ? h - 1 : t) * p + x];
    o[y * p + x] = s / 4;
  }
  return 0;
})

// CHECK-DAG: LOCALITY: product:
NEST(product, double, {
  FOR(i, p % 4) FOR(j, w) FOR(k, h) o[i * w + j] += a[i * h + k] * a[k * p + j];
  return 0;
})

// CHECK-DAG: LOCALITY: pointers:
NEST(pointers, short, {
  for (short *column = a + w; column != a;) {
    short *at = --column, s = 0;
    for (int n = h; n--; at += p)
      s ^= *at;
    *o++ = s;
  }
  return *o;
})
