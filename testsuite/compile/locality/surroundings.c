// The code around a nest still compiles, and draws no new warning.
// RUN: %gcc -O2 -g -fchecking=2 -fcompare-debug -Wall -Wextra -Werror -S %s -o %t
// RUN: %gcc -O3 -fchecking=2 -Wall -Wextra -Werror %details -S %s -o %t | FileCheck %s
#define FOR(i, n) for (int i = 0; i < (n); i++)
#define SUM_COLUMN                                                                                 \
  s = 0;                                                                                           \
  int i = 0;                                                                                       \
  do                                                                                               \
    s += a[i * w + j];                                                                             \
  while (++i < h)

static inline void impossible(__attribute__((unused)) int value) { __builtin_unreachable(); }

// A debug statement in the dead end names the nest's result.
// CHECK-DAG: LOCALITY: dead_end:
int dead_end(int *a, int *o, int h, int w) {
  int s = 0;
  FOR(j, w) {
    SUM_COLUMN;
    if (s < 0)
      impossible(s);
    o[j] = s;
  }
  return s;
}

// CHECK-DAG: DECLINED: threaded: {{.*}} a value leaves it by a computed goto
int threaded(int *a, int *o, int h, int w, void **code) {
  static void *labels[] = {&&triple, &&stop};
  code[9] = labels;
  int s, j = 0;
  do {
    SUM_COLUMN;
    o[j] = s ^= 9;
  } while (++j < w);
  if (h == 77) {
    s = 5;
    goto triple;
  }
  goto **code;
triple:
  o[1] = s *= 3;
stop:
  return s;
}

// Vectors are longer than the rows of these arrays, which the tests of sizes keep them from.
void use(void *);

// CHECK-DAG: LOCALITY: into_small:
void into_small(char *a, int h, int w) {
  char small[12][12];
  FOR(j, w) FOR(i, h) small[j][i] = a[i * w + j];
  use(small);
}

// CHECK-DAG: LOCALITY: from_small:
void from_small(char *o, int h, int w) {
  char small[12] = {1, 2, (char)h};
  FOR(j, w) FOR(i, h) o[j * h + i] = small[i * w + j];
}
