// RUN: %gcc -O2 -Wall -Werror %details -c %s -o %t.o > %t.dump
// RUN: FileCheck %s --implicit-check-not='no answer' < %t.dump
#define T(i) p[i] * p[i + 64]
#define Q(i) T(i) + T(i + 1) + T(i + 2) + T(i + 3)
#define DOT Q(0) + Q(4) + Q(8) + Q(12)
int get(void);

// The old `p` may not live on beside the new one, as both meet the computed jump.
int threaded(const short *p, const unsigned char *pc) {
  static void *steps[] = {&&sum, &&end};
  int total = 0, s;
sum:
  if (*pc == 7)
    get();
  s = DOT;
  p += 16;
  total += s;
  goto *steps[*pc++];
end:
  return total;
}

// The new additions are as quiet as the old ones.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
static inline int dot(int start, const short *p) { return start + DOT; }
#pragma GCC diagnostic pop

// CHECK-DAG: VECTOR: unset:
int unset(int c, short *p) {
  int start;
  if (c)
    start = get();
  get();
  return dot(start, p);
}

// locality starts a trial of its own within that of the sum.
// CHECK-DAG: VECTOR: beside_nest:
double a[512][512], b[512][512], c[512][512];
#ifdef __x86_64__
__attribute__((target("fma")))
#endif
int beside_nest(const short *p, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i][j] += a[i][k] * b[k][j];
  return DOT;
}
