// Arithmetic that a front end folds into a `?:` is no conditional of the source.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split -fopenmp %dump -S %s -o %t.s > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split -fopenmp %dump -S -x c++ %s -o /dev/null > %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
//
// The code is the same from a preprocessed file whose source is not there.
// RUN: %stock -fopenmp -E %s | sed 's,"[^"]*/folded-masks.c","/absent/folded-masks.c",' > %t.i
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split -fopenmp -S %t.i -o - | diff - %t.s
//
// Nor is it one at link time.
// RUN: %gcc -O2 -flto -fPIC -fopenmp -c %s -o %t.o
// RUN: %gcc -O2 -flto -fPIC -shared -nostdlib -fplugin-arg-superopt-only=split %t.o -o %t.so \
// RUN:   -fplugin-arg-superopt-dump==stderr 2> %t.dump
// RUN: FileCheck %s --implicit-check-not=SPLIT: < %t.dump
//
// RUN: %gcc -O2 -fplugin-arg-superopt-constant-time=ignore -fopenmp %dump -S %s -o %t.s > %t.dump
// RUN: FileCheck %s --check-prefix=IGNORE < %t.dump
#define LOOP(name, ...)                                                                            \
  int name(int *__restrict o, const int *a, int n, int p, int q) {                                 \
    for (int i = 0; i < n; i++) {                                                                  \
      __VA_ARGS__;                                                                                 \
    }                                                                                              \
    return q;                                                                                      \
  }
#define SELECT(c, x, y) ((y) ^ (((x) ^ (y)) & -(c)))

// IGNORE-DAG: SPLIT: by_xor:
LOOP(by_xor, int x = a[i], y = a[i + 1] * 3; o[i] = SELECT(i < p, x, y))
// IGNORE-DAG: SPLIT: by_subtraction:
LOOP(by_subtraction, int x = i + q; o[i] = a[i - ((i - x) & -(i < p))])
// IGNORE-DAG: SPLIT: from_zero:
LOOP(from_zero, int x = a[i], y = a[i + 1] * 3; o[i] = x ^ ((0 - (i < p)) & (x ^ y)))
// IGNORE-DAG: SPLIT: times_ones:
LOOP(times_ones, int x = a[i], y = a[i + 1] * 3; o[i] = x ^ ((x ^ y) & (-1 * +(i < p))))
// IGNORE-DAG: SPLIT: minimum:
LOOP(minimum, o[i] = a[(unsigned)SELECT(i < p, i, p)])
// IGNORE-DAG: SPLIT: scaled:
LOOP(scaled, o[i] = a[i + (i < p) * 7])
// IGNORE-DAG: SPLIT: scaled_by_size:
LOOP(scaled_by_size, o[i] = a[i + (i < p) * sizeof a[0]])
struct record { int first, rest[3]; } record;
// IGNORE-DAG: SPLIT: scaled_by_offset:
LOOP(scaled_by_offset, o[i] = a[i + (i < p) * (long)&((struct record *)0)->rest[1]])
// IGNORE-DAG: SPLIT: scaled_by_distance:
LOOP(scaled_by_distance, o[i] = a[i + (i < p) * (record.rest + 3 - record.rest)])

// IGNORE-DAG: SPLIT: as_index:
LOOP(as_index, o[i] = a[i < p])
// IGNORE-DAG: SPLIT: as_offset:
LOOP(as_offset, o[i] = *(a + i - (i < p)))
int pair[2];
// IGNORE-DAG: SPLIT: into_object:
LOOP(into_object, o[i] = *(pair + (i < p)))

// IGNORE-DAG: SPLIT: sticky:
int sticky(const int *a, int n, int p) {
  int found = 0, five = 5;
  for (int i = 0; i < n; i++) {
    int x = a[i];
    found = SELECT(x == p, five, found);
  }
  return found;
}

// IGNORE-DAG: SPLIT: parallel
void parallel(int *__restrict o, const int *a, int n, int p) {
#pragma omp parallel for firstprivate(p, o, a)
  for (int i = 0; i < n; i++) {
    int x = a[i], y = a[i + 1] * 3;
    o[i] = SELECT(i < p, x, y);
  }
}

// CHECK-DAG: SPLIT: {{.*}}real_choice
LOOP(real_choice, o[i] = i < p ? a[i] : a[i + 1] * 3)
// CHECK-DAG: SPLIT: {{.*}}real_constants
LOOP(real_constants, int k = i < p ? 7 : 0; o[i] = a[k] + a[i + k])
// CHECK-DAG: SPLIT: {{.*}}if_beside_mask
LOOP(if_beside_mask, int x = a[i] & -(q < 0) & 9; if (i < p) o[i] = x; else o[i] = a[i + 1] * 3)
