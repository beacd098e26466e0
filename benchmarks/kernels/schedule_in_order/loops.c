/* Loops for scripts/bench-in-order. Usage: PROGRAM LENGTH. It prints a checksum. */
#include "../kernel.h"

enum { MOST = 1024 };
static struct {
  uint8_t bytes[MOST];
  int ints[MOST];
  uint64_t longs[MOST];
  float floats[MOST];
  double doubles[MOST];
} in, out;
static int indices[MOST];

K void loop_gather(const int *R x, const int *R table, int *R o, int n) {
  for (int i = 0; i < n; i++) {
    unsigned v = table[x[i]] * 0x9e3779b1u;
    v ^= v >> 15;
    o[i] = table[v & 511] + v;
  }
}

K void loop_translate(const uint8_t *R x, const uint8_t *R table, uint8_t *R o, long n) {
  for (long i = 0; i < n; i++)
    o[i] = table[x[i]];
}

K void loop_axpy(const double *R x, double *R y, double a, long n) {
  for (long i = 0; i < n; i++)
    y[i] += a * x[i];
}

K void loop_polynomial(const float *R x, float *R y, long n) {
  for (long i = 0; i < n; i++)
    y[i] = ((x[i] * .3f + .2f) * x[i] + .7f) * x[i] + 1;
}

K double loop_sparse_dot(const double *v, const int *column, const double *x, long n) {
  double sum = 0;
  for (long i = 0; i < n; i++)
    sum += v[i] * x[column[i]];
  return sum;
}

K void loop_mix(const uint64_t *R x, uint64_t *R y, long n) {
  for (long i = 0; i < n; i++) {
    uint64_t v = (x[i] ^ x[i] >> 33) * 0xff51afd7ed558ccd;
    y[i] = v ^ v >> 33;
  }
}

K void loop_quotients(const uint64_t *R x, uint64_t *R y, long n) {
  for (long i = 0; i < n; i++)
    y[i] = x[i] / 1000 + x[i] % 7;
}

K long loop_dot(const int *a, const int *b, long n) {
  long sum = 0;
  for (long i = 0; i < n; i++)
    sum += (long)a[i] * b[i];
  return sum;
}

K void loop_histogram(const uint8_t *R x, int *R counts, long n) {
  for (long i = 0; i < n; i++)
    counts[x[i]]++;
}

K uint64_t loop_fnv(const uint8_t *x, long n) {
  uint64_t h = 1;
  for (long i = 0; i < n; i++)
    h = (h ^ x[i]) * 1099511628211;
  return h;
}

int main(int argc, char **argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 0;
  if (n < 1 || n > MOST)
    return 2;
  for (int i = 0; i < MOST; i++) {
    in.floats[i] = in.doubles[i] = in.bytes[i] = indices[i] = rnd() % MOST;
    in.longs[i] = (uint64_t)(in.ints[i] = rnd() >> 4) << 20;
  }
  loop_gather(indices, in.ints, out.ints, n);
  loop_translate(in.bytes, in.bytes + 256, out.bytes, n);
  loop_axpy(in.doubles, out.doubles, 3, n);
  loop_polynomial(in.floats, out.floats, n);
  loop_mix(in.longs, out.longs, n);
  loop_quotients(out.longs, in.longs, n);
  loop_histogram(in.bytes, indices, n);
  uint64_t h = loop_dot(in.ints, indices, n) + loop_fnv(in.bytes, n);
  for (int i = 0; i < MOST; i++)
    indices[i] %= MOST;
  h += loop_sparse_dot(in.doubles, indices, out.doubles, n);
  h = mix(mix(h, &out, sizeof out), in.longs, sizeof in.longs);
  printf("%016llx\n", (unsigned long long)h);
  return 0;
}
